package cpuname

import "syscall"

func fromSystem() string {
	name, _ := syscall.Sysctl("machdep.cpu.brand_string") // without it, Go names no processor either
	return name
}

//go:build !darwin

package cpuname

import (
	"os"
	"strings"
)

// fromSystem reads the start of Linux's /proc/cpuinfo as Go does.
func fromSystem() string {
	const read = 512
	info, _ := os.ReadFile("/proc/cpuinfo") // without it, Go names no processor either
	var model, megahertz string
	for line := range strings.SplitSeq(string(info[:min(len(info), read)]), "\n") {
		key, value, _ := strings.Cut(line, ": ")
		switch strings.TrimSpace(key) {
		case "Model Name", "model name":
			model = value
		case "CPU MHz", "cpu MHz":
			megahertz = value
		}
	}
	namesSpeed := strings.Contains(model, "GHz") || strings.Contains(model, "MHz")
	if model == "" || megahertz == "" || namesSpeed {
		return model
	}
	return model + " @ " + megahertz + "MHz"
}

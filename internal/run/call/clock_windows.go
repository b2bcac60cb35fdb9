package call

import (
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32       = windows.NewLazySystemDLL("kernel32.dll")
	counter        = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond = sync.OnceValue(func() float64 { return query(kernel32.NewProc("QueryPerformanceFrequency")) })
)

// clock returns the time since some fixed moment. On Windows the time package
// ticks about once a millisecond, which is a thousand games of a fast solver.
func clock() time.Duration { return time.Duration(query(counter) / ticksPerSecond() * 1e9) }

func query(proc *windows.LazyProc) float64 {
	var value int64
	_, _, _ = proc.Call(uintptr(unsafe.Pointer(&value))) // neither query can fail
	return float64(value)
}

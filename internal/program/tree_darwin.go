package program

import (
	"os"
	"syscall"
)

func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func (t *tree) members() []int { return []int{t.pid} }

// memory cannot be read from a running process without cgo, so on macOS the
// limit is applied when the program has ended.
func (t *tree) memory() int64 { return 0 }

// followPeak has nothing to do: finalPeak can be trusted here.
func (t *tree) followPeak() int64 { return 0 }

func (t *tree) finalPeak(state *os.ProcessState) int64 { return maxRSS(state) }

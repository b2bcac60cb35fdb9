package proc

import (
	"os"
	"syscall"
	"time"
)

// pollInterval is long because each reading runs ps.
const pollInterval = 100 * time.Millisecond

func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func (t *tree) members() []int { return []int{t.pid} }

// usage goes through ps, because macOS offers these figures only to C.
func (t *tree) usage() usage { return usageFromPS(t.pid) }

func (t *tree) finalPeak(state *os.ProcessState) int64 { return maxRSS(state) }

// fill has nothing to do: finalPeak can be trusted here.
func fill(*os.File) (int, error) { return 0, nil }

package program

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// members lists the process and its living descendants.
func (t *tree) members() []int {
	pids := []int{t.pid}
	for i := 0; i < len(pids); i++ {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pids[i]))
		for _, list := range lists {
			children, _ := os.ReadFile(list) // the thread may have ended
			for child := range strings.FieldsSeq(string(children)) {
				if pid, err := strconv.Atoi(child); err == nil {
					pids = append(pids, pid)
				}
			}
		}
	}
	return pids
}

// memory is what the tree holds now, or the most that one member ever held.
// It is watched and not capped, because caps on address space stop runtimes
// that reserve far more than they use.
func (t *tree) memory() int64 {
	var total, highest int64
	for _, pid := range t.members() {
		now, peak := residentMemory(pid)
		total, highest = total+now, max(highest, peak)
	}
	return max(total, highest)
}

// followPeak reads the peak of the process until it ends, because the figure
// goes with it. A short run is over before any timer would fire.
func (t *tree) followPeak() (last int64) {
	for {
		_, peak := residentMemory(t.pid)
		if peak == 0 {
			return last
		}
		last = max(last, peak)
	}
}

// finalPeak is the kernel's figure, where it can be trusted: a child's begins
// at its parent's peak, so it says nothing unless it is clearly above ours.
func (t *tree) finalPeak(state *os.ProcessState) int64 {
	const margin = 4 << 20
	_, own := residentMemory(os.Getpid())
	if peak := maxRSS(state) << 10; peak > own+margin {
		return peak
	}
	return 0
}

func residentMemory(pid int) (now, peak int64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // the process may have ended
	field := func(name string) int64 {
		_, rest, _ := strings.Cut(string(status), name)
		value, _, _ := strings.Cut(rest, "kB")
		kilobytes, _ := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		return kilobytes << 10
	}
	return field("\nVmRSS:"), field("\nVmHWM:")
}

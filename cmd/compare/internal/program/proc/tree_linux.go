package proc

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const pollInterval = 10 * time.Millisecond

func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// readProc returns "" for a process or a thread that has ended.
func readProc(path string) string {
	contents, _ := os.ReadFile(path)
	return string(contents)
}

func threadsOf(pid int) []string {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid)) // the pattern is valid
	return threads
}

// members lists the process and its living descendants.
func (t *tree) members() []int {
	pids := []int{t.pid}
	for i := 0; i < len(pids); i++ {
		for _, thread := range threadsOf(pids[i]) {
			for child := range strings.FieldsSeq(readProc(thread + "/children")) {
				if pid, err := strconv.Atoi(child); err == nil {
					pids = append(pids, pid)
				}
			}
		}
	}
	return pids
}

// usage gives as memory what the tree holds now, or the most that one member
// ever held. Memory is watched and not capped, because caps on address space
// stop runtimes that reserve far more than they use.
func (t *tree) usage() (u usage) {
	const tick = 10 * time.Millisecond // USER_HZ
	var shared int64
	members := t.members()
	for _, pid := range members {
		for _, thread := range threadsOf(pid) {
			stat := statFields(thread)
			u.running = u.running || len(stat) > 0 && (stat[0] == "R" || stat[0] == "D")
		}
		dir := fmt.Sprint("/proc/", pid)
		if stat := statFields(dir); len(stat) > 14 {
			for _, field := range stat[11:15] { // its own user and system time, and its ended children's
				ticks, _ := strconv.Atoi(field)
				u.cpu += time.Duration(ticks) * tick
			}
		}
		u.memory = max(u.memory, kilobytes(dir+"/status", "VmHWM"))
		if len(members) > 1 { // the proportional size counts a page that forks share once
			shared += kilobytes(dir+"/smaps_rollup", "Pss")
		}
	}
	// A fork during the reading would make shared pages count twice.
	if len(members) > 1 && slices.Equal(members, t.members()) {
		u.memory = max(u.memory, shared)
	}
	return u
}

// statFields returns the fields of a stat file from the state on.
func statFields(dir string) []string {
	stat := readProc(dir + "/stat")
	return strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
}

// kilobytes returns, in bytes, a field of a file such as status.
func kilobytes(path, field string) int64 {
	_, rest, _ := strings.Cut(readProc(path), "\n"+field+":")
	value, _, _ := strings.Cut(rest, "kB")
	n, _ := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
	return n << 10
}

// finalPeak is the kernel's figure, where it can be trusted: a child's begins
// at its parent's peak, so it says nothing unless it is clearly above ours.
func (t *tree) finalPeak(state *os.ProcessState) int64 {
	const margin = 4 << 20
	if peak := maxRSS(state) << 10; peak > kilobytes("/proc/self/status", "VmHWM")+margin {
		return peak
	}
	return 0
}

// fill fills a pipe, so that the next write to it waits, and returns how many bytes that took.
func fill(pipe *os.File) (int, error) {
	size, err := unix.FcntlInt(pipe.Fd(), unix.F_GETPIPE_SZ, 0)
	if err != nil {
		return 0, err
	}
	return pipe.Write(make([]byte, size))
}

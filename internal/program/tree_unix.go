//go:build unix

package program

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// A tree is a process and its descendants, held in one process group.
type tree struct{ pid int }

func startTree(cmd *exec.Cmd) (*tree, error) {
	cmd.SysProcAttr = processAttributes()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &tree{cmd.Process.Pid}, nil
}

// kill ends a running tree, with any descendants that have left the group.
func (t *tree) kill() {
	for _, pid := range t.members() {
		_ = unix.Kill(pid, unix.SIGKILL) // it may have ended already
	}
	t.killSurvivors()
}

// killSurvivors ends what is left of the group.
func (t *tree) killSurvivors() { _ = unix.Kill(-t.pid, unix.SIGKILL) }

func (t *tree) release() {}

// raiseStackLimit gives children the judge's large stack. Go cannot set a
// limit between fork and exec, so it is set on this process and inherited.
func raiseStackLimit(bytes int64) {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_STACK, &limit) == nil && limit.Cur < uint64(bytes) {
		limit.Cur = min(uint64(bytes), limit.Max)
		_ = unix.Setrlimit(unix.RLIMIT_STACK, &limit) // if refused, the usual stack remains
	}
}

func describeEnd(state *os.ProcessState) string {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return fmt.Sprintf("killed by %s (%v)", unix.SignalName(status.Signal()), status.Signal())
	}
	return fmt.Sprintf("exit status %d", state.ExitCode())
}

func maxRSS(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) //nolint:unconvert // it is narrower on 32-bit systems
	}
	return 0
}

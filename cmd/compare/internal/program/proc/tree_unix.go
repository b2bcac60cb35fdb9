//go:build unix

package proc

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// A tree is a process and its descendants, held in one process group.
type tree struct{ pid int }

func startTree(cmd *exec.Cmd, noTerminal bool) (*tree, error) {
	cmd.SysProcAttr = processAttributes()
	if noTerminal { // a new session is a new process group too
		cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setpgid = true, false
	}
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

// UsableStack is as much of the wanted stack as the system allows.
func UsableStack(wanted int64) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_STACK, &limit) != nil {
		return wanted
	}
	return int64(min(uint64(wanted), limit.Max))
}

// withStack gives a command the judge's large stack. Go cannot set a limit
// between fork and exec, so a shell sets it and then becomes the command. The
// command's words are the shell's arguments, and are never parsed.
func withStack(argv []string, size int64) []string {
	if size == 0 {
		return argv
	}
	script := fmt.Sprintf(`ulimit -S -s %d 2>/dev/null; exec "$@"`, UsableStack(size)>>10)
	return append([]string{"/bin/sh", "-c", script, launcherName}, argv...)
}

// toldToStop also knows the statuses by which shells and the JVM report a signal.
func toldToStop(state *os.ProcessState) bool {
	signal := syscall.Signal(state.ExitCode() - 128)
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		signal = status.Signal()
	}
	return slices.Contains([]syscall.Signal{unix.SIGTERM, unix.SIGINT, unix.SIGHUP, unix.SIGKILL}, signal)
}

// DescribeEnd words how a process ended.
func DescribeEnd(state *os.ProcessState) lang.Phrase {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return lang.Say("killed by %s (%v)", unix.SignalName(status.Signal()), lang.Quote(status.Signal().String()))
	}
	return lang.Say("exit status %d", state.ExitCode())
}

func maxRSS(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) //nolint:unconvert // it is narrower on 32-bit systems
	}
	return 0
}

package proc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// A tree is a process and its descendants, held in a job object.
type tree struct {
	job     windows.Handle
	process *os.Process

	cpu        time.Duration // at the last reading
	progressed time.Time     // when that last grew
}

const pollInterval = 10 * time.Millisecond

// startTree leaves the console to every job, since Windows lets any of them read it.
func startTree(cmd *exec.Cmd, _ bool) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job: job, progressed: time.Now()}
	if err := t.start(cmd); err != nil {
		t.release()
		return nil, err
	}
	return t, nil
}

// start puts the process in the job as soon as it runs. A child that it
// manages to start before then escapes.
func (t *tree) start(cmd *exec.Cmd) error {
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	info.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if _, err := windows.SetInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info))); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	t.process = cmd.Process
	var assigned error
	if err := cmd.Process.WithHandle(func(handle uintptr) {
		process := windows.Handle(handle)
		assigned = windows.AssignProcessToJobObject(t.job, process)
		if event, _ := windows.WaitForSingleObject(process, 0); event == windows.WAIT_OBJECT_0 {
			assigned = nil // it has ended already
		}
	}); err != nil || assigned != nil {
		return errors.Join(err, assigned, cmd.Process.Kill(), cmd.Wait())
	}
	return nil
}

func (t *tree) kill() { _ = windows.TerminateJobObject(t.job, 1) }

func (t *tree) killSurvivors() { t.kill() }

func (t *tree) release() { _ = windows.CloseHandle(t.job) }

func (t *tree) memory() int64 {
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	if windows.QueryInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil) != nil {
		return 0
	}
	return int64(info.PeakJobMemoryUsed)
}

// usage takes the job as running if it has lately had some CPU time. Windows
// does not say whether a thread is asleep or waiting for a processor.
func (t *tree) usage() usage {
	const longestWait = 500 * time.Millisecond
	if cpu := t.cpuTime(); cpu > t.cpu {
		t.cpu, t.progressed = cpu, time.Now()
	}
	return usage{memory: t.memory(), cpu: t.cpu, running: time.Since(t.progressed) < longestWait}
}

// cpuTime asks the first process too, because Wine keeps no times for a job.
func (t *tree) cpuTime() time.Duration {
	const unit = 100 * time.Nanosecond
	var accounting struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64
		_            [2]int64
		_            [4]uint32
	}
	var created, exited, kernel, user windows.Filetime
	// A query that fails leaves its figures at zero.
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&accounting)), uint32(unsafe.Sizeof(accounting)), nil)
	_ = t.process.WithHandle(func(handle uintptr) {
		_ = windows.GetProcessTimes(windows.Handle(handle), &created, &exited, &kernel, &user)
	})
	own := (int64(kernel.HighDateTime)+int64(user.HighDateTime))<<32 + int64(kernel.LowDateTime) + int64(user.LowDateTime)
	return time.Duration(max(own, accounting.user+accounting.kernel)) * unit
}

func (t *tree) finalPeak(*os.ProcessState) int64 { return t.memory() }

// fill has nothing to do: finalPeak can be trusted here.
func fill(*os.File) (int, error) { return 0, nil }

// withStack has nothing to do: the linker sets the stack.
func withStack(argv []string, _ int64) []string { return argv }

// UsableStack is the stack that Node was linked with, which no flag can raise.
func UsableStack(int64) int64 { return 8 << 20 }

func toldToStop(state *os.ProcessState) bool {
	return uint32(state.ExitCode()) == uint32(windows.STATUS_CONTROL_C_EXIT)
}

// DescribeEnd words how a process ended.
func DescribeEnd(state *os.ProcessState) lang.Phrase {
	const firstException = 0xC0000000
	if code := uint32(state.ExitCode()); code >= firstException {
		return lang.Say("killed by exception %s", fmt.Sprintf("0x%X", code))
	}
	return lang.Say("exit status %d", state.ExitCode())
}

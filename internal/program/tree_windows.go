package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A tree is a process and its descendants, held in a job object.
type tree struct{ job windows.Handle }

func startTree(cmd *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job}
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

// followPeak has nothing to do: finalPeak can be trusted here.
func (t *tree) followPeak() int64 { return 0 }

func (t *tree) finalPeak(*os.ProcessState) int64 { return t.memory() }

// raiseStackLimit has nothing to do: the linker sets the stack.
func raiseStackLimit(int64) {}

func describeEnd(state *os.ProcessState) string {
	const firstException = 0xC0000000
	if code := uint32(state.ExitCode()); code >= firstException {
		return fmt.Sprintf("killed by exception %#X", code)
	}
	return fmt.Sprintf("exit status %d", state.ExitCode())
}

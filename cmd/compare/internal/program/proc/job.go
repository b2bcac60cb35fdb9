// Package proc runs a command and all its descendants under limits of time,
// memory and output, on Linux, macOS and Windows.
package proc

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
)

// A Job is one run of a command, with all its descendants, under limits.
type Job struct {
	Argv, Env      []string
	Dir            string
	Stdin          *os.File
	StderrToStdout bool
	// HoldPeak keeps the program waiting on its output until its peak memory has
	// been read. On Linux that figure goes with the process, and a short run would be over too soon.
	HoldPeak bool
	// NoTerminal makes a prompt on /dev/tty fail. A job is in the background, where a read would stop it for good.
	NoTerminal bool

	TimeLimit   time.Duration
	MemoryLimit int64
	StackSize   int64 // or 0 for our own
	OutputLimit int
}

// An Exit is how a job ended.
type Exit struct {
	State          *os.ProcessState
	Stdout, Stderr []byte // of a long Stderr, the start and the end
	Elapsed        time.Duration
	Peak           int64           // bytes, or 0 if it is not known
	Exceeded       verdict.Verdict // TLE, MLE, OLE or none
}

// StoppedFromOutside reports whether the run ended as it would in a shutdown.
func (e Exit) StoppedFromOutside() bool { return e.Exceeded == "" && toldToStop(e.State) }

// A usage is what a tree of processes is doing at one moment.
type usage struct {
	memory  int64
	cpu     time.Duration // so far
	running bool          // some thread is on a processor, or waiting for one
}

// Run returns an error only if the job could not be run or ctx is done.
// No process of the job outlives it.
func (j Job) Run(ctx context.Context) (Exit, error) {
	if err := ctx.Err(); err != nil {
		return Exit{}, err
	}
	argv := withStack(j.Argv, j.StackSize)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env, cmd.Dir = j.Env, j.Dir
	if j.Stdin != nil {
		cmd.Stdin = j.Stdin
	}
	stdout, stderr := newHeadBuffer(j.OutputLimit), &endsBuffer{}
	output := newPipes()
	defer output.drain()
	var err error
	cmd.Stdout, err = output.to(stdout, j.HoldPeak)
	if err != nil {
		return Exit{}, err
	}
	cmd.Stderr = cmd.Stdout
	if !j.StderrToStdout {
		cmd.Stderr, err = output.to(stderr, false)
		if err != nil {
			return Exit{}, err
		}
	}

	// Linux kills the child when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := time.Now()
	processes, err := startTree(cmd, j.NoTerminal)
	if err != nil {
		return Exit{}, fmt.Errorf("cannot start %s: %w", j.Argv[0], err)
	}
	defer processes.release()

	ended, watched := make(chan struct{}), make(chan Exit)
	go func() { watched <- j.watch(ctx, processes, output, stdout.full, ended) }()
	err = cmd.Wait()
	elapsed := time.Since(began)
	close(ended)
	e := <-watched
	processes.killSurvivors()
	output.drain()
	if cmd.ProcessState == nil {
		return Exit{}, err
	}
	if words, failed := bytes.CutPrefix(stderr.head, []byte(launcherName+": ")); failed && cmd.ProcessState.ExitCode() >= 126 {
		return Exit{}, fmt.Errorf("cannot start %s: %s", j.Argv[0], bytes.TrimSpace(words))
	}

	e.State, e.Elapsed, e.Stdout, e.Stderr = cmd.ProcessState, elapsed, stdout.kept, stderr.bytes()
	e.Peak = max(e.Peak, processes.finalPeak(e.State))
	switch {
	case stdout.overflowed:
		e.Exceeded = verdict.OLE
	case e.Peak > j.MemoryLimit:
		e.Exceeded = verdict.MLE
	}
	return e, ctx.Err()
}

// launcherName is what the shell that sets the stack calls itself in an error.
const launcherName = "yutdiff-launcher"

// watch kills the processes at the first limit that they pass. It fills in
// that limit, and the peak that it saw.
func (j Job) watch(ctx context.Context, processes *tree, output *pipes, flooded, ended <-chan struct{}) (e Exit) {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	clock := startClock()
	for e.Exceeded == "" {
		select {
		case <-ended:
			return e
		case <-ctx.Done():
			processes.kill()
			return e
		case <-flooded:
			e.Exceeded = verdict.OLE
		case <-poll.C:
			u := processes.usage()
			if !u.running {
				output.release()
			}
			clock.advance(u)
			e.Peak = max(e.Peak, u.memory)
			switch {
			case e.Peak > j.MemoryLimit:
				e.Exceeded = verdict.MLE
			case clock.isPast(j.TimeLimit):
				e.Exceeded = verdict.TLE
			}
		}
	}
	processes.kill()
	return e
}

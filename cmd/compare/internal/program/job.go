package program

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

// A job is one run of a command, with all its descendants, under limits.
type job struct {
	argv, env      []string
	dir            string
	stdin          *os.File
	stderrToStdout bool
	// holdPeak keeps the program waiting on its output until its peak memory has
	// been read. On Linux that figure goes with the process, and a short run would be over too soon.
	holdPeak bool

	timeLimit   time.Duration
	memoryLimit int64
	stackSize   int64 // or 0 for our own
	outputLimit int
}

// An exit is how a job ended.
type exit struct {
	state                      *os.ProcessState
	stdout, stderr, stderrHead []byte // stderr is the end of it
	elapsed                    time.Duration
	peak                       int64             // bytes, or 0 if it is not known
	written                    map[string]string // the files that it changed, if they were asked for
	exceeded                   verdict.Verdict   // TLE, MLE, OLE or none
}

// stoppedFromOutside reports whether the run ended as it would in a shutdown.
func (e exit) stoppedFromOutside() bool { return e.exceeded == "" && toldToStop(e.state) }

// A usage is what a tree of processes is doing at one moment.
type usage struct {
	memory  int64
	cpu     time.Duration // so far
	running bool          // some thread is on a processor, or waiting for one
}

// execute returns an error only if the job could not be run or ctx is done.
// No process of the job outlives it.
func (j job) execute(ctx context.Context) (exit, error) {
	if err := ctx.Err(); err != nil {
		return exit{}, err
	}
	argv := withStack(j.argv, j.stackSize)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env, cmd.Dir = j.env, j.dir
	if j.stdin != nil {
		cmd.Stdin = j.stdin
	}
	stdout, stderr := newHeadBuffer(j.outputLimit), &endsBuffer{}
	output := newPipes()
	defer output.drain()
	var err error
	cmd.Stdout, err = output.to(stdout, j.holdPeak)
	if err != nil {
		return exit{}, err
	}
	cmd.Stderr = cmd.Stdout
	if !j.stderrToStdout {
		cmd.Stderr, err = output.to(stderr, false)
		if err != nil {
			return exit{}, err
		}
	}

	// Linux kills the child when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := time.Now()
	processes, err := startTree(cmd)
	if err != nil {
		return exit{}, fmt.Errorf("cannot start %s: %w", j.argv[0], err)
	}
	defer processes.release()

	ended, watched := make(chan struct{}), make(chan exit)
	go func() { watched <- j.watch(ctx, processes, output, stdout.full, ended) }()
	err = cmd.Wait()
	elapsed := time.Since(began)
	close(ended)
	e := <-watched
	processes.killSurvivors()
	output.drain()
	if cmd.ProcessState == nil {
		return exit{}, err
	}
	if words, failed := bytes.CutPrefix(stderr.head, []byte(launcherName+": ")); failed && cmd.ProcessState.ExitCode() >= 126 {
		return exit{}, fmt.Errorf("cannot start %s: %s", j.argv[0], bytes.TrimSpace(words))
	}

	e.state, e.elapsed, e.stdout, e.stderr, e.stderrHead = cmd.ProcessState, elapsed, stdout.kept, stderr.tail, stderr.head
	e.peak = max(e.peak, processes.finalPeak(e.state))
	switch {
	case stdout.overflowed:
		e.exceeded = verdict.OLE
	case e.peak > j.memoryLimit:
		e.exceeded = verdict.MLE
	}
	return e, ctx.Err()
}

// launcherName is what the shell that sets the stack calls itself in an error.
const launcherName = "yutdiff-launcher"

// watch kills the processes at the first limit that they pass. It fills in
// the peak that it saw, and a TLE.
//
// A run is charged for its CPU time and for the time that it sleeps, but not for
// waiting while other processes have the processors, and never for more than
// the clock on the wall shows.
func (j job) watch(ctx context.Context, processes *tree, output *pipes, flooded, ended <-chan struct{}) (e exit) {
	// The backstop ends a run that waits for ever without sleeping, as on a dead disk.
	backstop := time.Minute + 50*min(j.timeLimit, time.Hour)
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	var asleep time.Duration
	for began, last, wasRunning := time.Now(), time.Now(), true; ; {
		select {
		case <-ended:
			return e
		case <-poll.C:
			now, u := time.Now(), processes.usage()
			if !u.running {
				output.release()
				if !wasRunning {
					asleep += min(now.Sub(last), 10*pollInterval) // a longer gap means that we were stopped too
				}
			}
			last, wasRunning, e.peak = now, u.running, max(e.peak, u.memory)
			if wall := now.Sub(began); min(wall, u.cpu+asleep) > j.timeLimit || wall > max(backstop, j.timeLimit) {
				e.exceeded = verdict.TLE
			} else if e.peak <= j.memoryLimit {
				continue
			}
		case <-flooded:
		case <-ctx.Done():
		}
		processes.kill()
		return e
	}
}

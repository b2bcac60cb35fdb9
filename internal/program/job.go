package program

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"
)

const memoryPoll = 10 * time.Millisecond

// A job is one run of a command, with all its descendants, under limits.
type job struct {
	argv, env      []string
	dir            string
	stdin          *os.File
	stderrToStdout bool
	watchClosely   bool // read the memory without pause

	timeLimit   time.Duration
	memoryLimit int64
	outputLimit int
}

// An exit is how a job ended.
type exit struct {
	state          *os.ProcessState
	stdout, stderr []byte
	elapsed        time.Duration
	peak           int64   // bytes
	exceeded       Verdict // TLE, MLE, OLE or none
}

// execute returns an error only if the job could not be run or ctx is done.
// No process of the job outlives it.
func (j job) execute(ctx context.Context) (exit, error) {
	if err := ctx.Err(); err != nil {
		return exit{}, err
	}
	cmd := exec.Command(j.argv[0], j.argv[1:]...)
	cmd.Env, cmd.Dir = j.env, j.dir
	if j.stdin != nil {
		cmd.Stdin = j.stdin
	}
	stdout, stderr := &headBuffer{limit: j.outputLimit, full: make(chan struct{})}, &tailBuffer{}
	var output pipes
	defer output.drain()
	var err error
	if cmd.Stdout, err = output.to(stdout); err != nil {
		return exit{}, err
	}
	if j.stderrToStdout {
		cmd.Stderr = cmd.Stdout
	} else if cmd.Stderr, err = output.to(stderr); err != nil {
		return exit{}, err
	}

	// Linux kills the child when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := time.Now()
	processes, err := startTree(cmd)
	if err != nil {
		return exit{}, fmt.Errorf("cannot start the program: %w", err)
	}
	defer processes.release()

	ended, watched := make(chan struct{}), make(chan exit)
	go func() { watched <- j.watch(ctx, processes, stdout.full, ended) }()
	var followed int64
	if j.watchClosely {
		followed = processes.followPeak()
	}
	err = cmd.Wait()
	elapsed := time.Since(began)
	close(ended)
	e := <-watched
	processes.killSurvivors()
	output.drain()
	if cmd.ProcessState == nil {
		return exit{}, err
	}

	e.state, e.elapsed, e.stdout, e.stderr = cmd.ProcessState, elapsed, stdout.kept, stderr.kept
	e.peak = max(e.peak, followed, processes.finalPeak(e.state))
	switch {
	case stdout.overflowed:
		e.exceeded = OLE
	case e.peak > j.memoryLimit:
		e.exceeded = MLE
	}
	return e, ctx.Err()
}

// watch kills the processes at the first limit that they pass. It fills in
// the peak that it saw, and a TLE.
func (j job) watch(ctx context.Context, processes *tree, flooded, ended <-chan struct{}) (e exit) {
	deadline, poll := time.NewTimer(j.timeLimit), time.NewTicker(memoryPoll)
	defer deadline.Stop()
	defer poll.Stop()
	for {
		select {
		case <-ended:
			return e
		case <-poll.C:
			if e.peak = max(e.peak, processes.memory()); e.peak <= j.memoryLimit {
				continue
			}
		case <-deadline.C:
			e.exceeded = TLE
		case <-flooded:
		case <-ctx.Done():
		}
		processes.kill()
		return e
	}
}

package engine

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// A sweep goes in rounds. Within a round, the jobs share out short tasks. Between two
// rounds no call is running, and the sweep takes in the tasks' results in order.
const (
	roundTime = 500 * time.Millisecond
	// tasksPerJob keeps all jobs busy to the end of a round.
	tasksPerJob = 128
	longestTask = 1024
	// patience is how long a cancelled sweep waits for its tasks, which take milliseconds unless a call hangs.
	patience = 500 * time.Millisecond
)

// A round is what came of some tasks.
type round struct {
	end      int           // every position before this is done
	reached  int           // no position from this on was begun
	failures []failedInput // before end
	beyond   []failedInput // past a task that was not finished
	slow     []timedInput
	stopped  error // why the sweep cannot go on, unless that is a hang

	calls   int
	elapsed time.Duration
}

type failedInput struct {
	position int
	result   Result
}

// A task is a few neighbouring inputs of a course, and what came of them.
type task struct {
	from, to int // positions
	end      int // how far it came
	failures []failedInput
	slow     []timedInput
	notRun   error // of a call that says nothing of the solver
	hangs    bool
}

// rounds runs a course from a position on. A call that hangs ends it, since that call is still running.
func (w *sweeper) rounds(ctx context.Context, c course, from int) iter.Seq[round] {
	return func(yield func(round) bool) {
		calling, giveUp := outlasting(ctx)
		defer giveUp()
		taskSize := 1
		for from < c.size {
			began := time.Now()
			tasks := w.runTasks(ctx, calling, c, from, taskSize)
			r := gather(from, tasks)
			r.elapsed = time.Since(began)
			hangs := slices.ContainsFunc(tasks, func(t task) bool { return t.hangs })
			if r.stopped == nil && r.end < c.size {
				r.stopped = context.Cause(ctx)
			}
			if !yield(r) || hangs {
				return
			}
			perRound := call.NextBatch(r.calls, r.elapsed, roundTime)
			taskSize = min(max(perRound/(w.jobsOn(c)*tasksPerJob), 1), longestTask)
			from = r.end
		}
	}
}

// outlasting returns a context that ends a little after ctx.
func outlasting(ctx context.Context) (context.Context, func()) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(patience, cancel) })
	return later, func() {
		stop()
		cancel()
	}
}

func (w *sweeper) jobsOn(c course) int {
	if c.isOneJob {
		return 1
	}
	return w.jobs
}

// runTasks starts tasks for about roundTime, or until ctx is done. It waits for them until calling is done.
func (w *sweeper) runTasks(ctx, calling context.Context, c course, from, size int) []task {
	if ctx.Err() != nil {
		return nil
	}
	began := time.Now()
	jobs := w.jobsOn(c)
	tasksLeft := (c.size - from + size - 1) / size
	tasks := make([]task, min(tasksLeft, 2*jobs*tasksPerJob))
	started := parallel.While(len(tasks), jobs, func(i int) bool {
		first := from + i*size
		t := w.runTask(calling, first, c.inputs(first, min(first+size, c.size)))
		tasks[i] = t
		endsProof := w.Failed == nil && len(t.failures) > 0
		endsSweep := endsProof || t.hangs || t.notRun != nil || ctx.Err() != nil
		return !endsSweep && time.Since(began) < roundTime
	})
	return tasks[:started]
}

func (w *sweeper) runTask(ctx context.Context, from int, inputs []game.Input) task {
	t := task{from: from, to: from + len(inputs), end: from}
	for i, reply := range call.Impatiently(ctx, w.Solver.Solve, w.Solver.Timeout, game.GamesOf(inputs)) {
		want := int(w.table[inputs[i]])
		if reply.IsRight(want) {
			if reply.Elapsed >= w.slow.threshold {
				t.slow = append(t.slow, timedInput{inputs[i], reply.Elapsed})
			}
			t.end++
			continue
		}
		r := Result{Solver: w.Solver.Name, Dice: inputs[i].Dice(), Want: want}
		r.judge(reply)
		if r.notRun() {
			t.notRun = r.Err
			break
		}
		w.search.noteHalt(r)
		t.hangs = r.stillRunning()
		t.failures = append(t.failures, failedInput{from + i, r})
		t.end++
	}
	return t
}

// gather adds up tasks, as far as they make an unbroken stretch.
func gather(from int, tasks []task) round {
	r := round{end: from}
	isUnbroken := true
	for _, t := range tasks {
		r.calls += t.end - t.from
		r.reached = t.end
		r.stopped = cmp.Or(r.stopped, t.notRun)
		if !isUnbroken {
			r.beyond = append(r.beyond, t.failures...)
			continue
		}
		r.end = t.end
		r.failures = append(r.failures, t.failures...)
		r.slow = append(r.slow, t.slow...)
		isUnbroken = t.end == t.to && !t.hangs
	}
	return r
}

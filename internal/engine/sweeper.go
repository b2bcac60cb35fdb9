package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// A sweep goes in rounds. Within one, the jobs share out short tasks. Between
// two, no call is running, and what was found is taken in, in order.
const (
	roundTime = 500 * time.Millisecond
	// tasksPerJob keeps all jobs busy to the end of a round.
	tasksPerJob = 128
	longestTask = 1024
)

// A sweeper is one run of a Sweep.
type sweeper struct {
	*Sweep
	shard    game.Shard
	jobs     int
	table    game.Table
	taskSize int
	pace     pace
	slow     slowInputs
	before   [][]int  // the games of the courses that are done
	failure  *Failure // the first
}

func newSweeper(s *Sweep, shard game.Shard) *sweeper {
	return &sweeper{Sweep: s, shard: shard, jobs: max(s.Jobs, 1), taskSize: 1, slow: newSlowInputs(shard.Size() - s.Resume)}
}

func (w *sweeper) run(ctx context.Context) error {
	var incomplete error
	if cause := w.runAll(ctx); cause != nil {
		incomplete = &call.Incomplete{Checked: w.checked, Inputs: w.shard.Size(), Cause: cause}
	}
	switch {
	case w.failure == nil:
		return incomplete
	case incomplete == nil:
		return w.failure
	}
	return errors.Join(w.failure, incomplete)
}

// runAll leaves any failure in w.failure. Its error is why else it stopped.
func (w *sweeper) runAll(ctx context.Context) error {
	main := inOrder(w.shard)
	if w.Failed == nil {
		main = spreadOver(w.shard)
		if err := w.runReplay(ctx); err != nil || w.failure != nil {
			return err
		}
	}
	w.table = game.True.Table(w.jobs)
	w.pace = startPace()
	if w.Failed == nil {
		if err := w.follow(ctx, listed(suite.Inputs()), new(0), w.checkTime); err != nil || w.failure != nil {
			return err
		}
	}
	if err := w.follow(ctx, main, &w.checked, w.afterMainRound); err != nil || w.failure != nil {
		return err
	}
	w.timeAgain(ctx)
	return nil
}

func (w *sweeper) runReplay(ctx context.Context) error {
	games, err := cases.FromEnvironment()
	if err != nil {
		return err
	}
	search := Search{Solver: w.Solver}
	if failed, found := search.firstFailure(ctx, games); found {
		w.fail(fresh.WithEarlier(ctx, search.foundBefore(failed.Dice)), failed)
	}
	w.before = search.found
	return nil
}

// follow runs a course from position *at on, and keeps *at just past what is
// done. It stops at a failure, unless the sweep is a count.
func (w *sweeper) follow(ctx context.Context, c course, at *int, afterRound func([]task) error) error {
	for *at < c.size {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		tasks := w.round(ctx, c, *at)
		goOn, err := w.takeIn(ctx, c, at, tasks)
		if !goOn && w.Failed == nil {
			return err
		}
		err = cmp.Or(err, afterRound(tasks))
		if err != nil || !goOn {
			return err
		}
	}
	w.before = w.gamesBefore(c, c.size)
	return nil
}

func (w *sweeper) gamesBefore(c course, position int) [][]int {
	from := max(position-fresh.MostEarlier, 0)
	return latest(slices.Concat(w.before, game.GamesOf(c.inputs(from, position))), fresh.MostEarlier)
}

// A task is a few neighbouring inputs of a course, and what came of them.
type task struct {
	from     int // the position of the first
	done     int
	failures []failedInput
	slow     []timedInput
}

type failedInput struct {
	position int
	result   Result
}

// round runs tasks from a position on, for about roundTime.
func (w *sweeper) round(ctx context.Context, c course, from int) []task {
	began := time.Now()
	tasksLeft := (c.size - from + w.taskSize - 1) / w.taskSize
	tasks := make([]task, min(tasksLeft, 2*w.jobs*tasksPerJob))
	started := parallel.While(len(tasks), w.jobs, func(i int) bool {
		first := from + i*w.taskSize
		tasks[i] = w.runTask(first, c.inputs(first, min(first+w.taskSize, c.size)))
		endsSweep := slices.ContainsFunc(tasks[i].failures, func(f failedInput) bool { return w.stopsAt(f.result) })
		return !endsSweep && ctx.Err() == nil && time.Since(began) < roundTime
	})

	done := 0
	for _, t := range tasks[:started] {
		done += t.done
	}
	w.pace.calls += done
	perRound := float64(done) * float64(roundTime) / float64(time.Since(began)+1)
	w.taskSize = min(max(int(perRound)/(w.jobs*tasksPerJob), 1), longestTask)
	return tasks[:started]
}

// runTask takes a few milliseconds or one call, so it is finished even if the sweep is cancelled.
func (w *sweeper) runTask(from int, inputs []game.Input) task {
	replies := call.EachOwn(context.Background(), w.Solver.Solve, w.Solver.Timeout, game.GamesOf(inputs))
	t := task{from: from, done: len(replies)}
	for i, reply := range replies {
		want := int(w.table[inputs[i]])
		if !reply.IsRight(want) {
			r := Result{Solver: w.Solver.Name, Dice: inputs[i].Dice(), Want: want}
			r.judge(reply)
			t.failures = append(t.failures, failedInput{from + i, r})
		} else if reply.Elapsed >= w.slow.threshold {
			t.slow = append(t.slow, timedInput{inputs[i], reply.Elapsed})
		}
	}
	return t
}

// stopsAt reports whether a failed result ends the sweep. Even a count cannot go
// on beside a call that hangs, or past one that could not be made.
func (w *sweeper) stopsAt(r Result) bool { return w.Failed == nil || r.stillRunning() || r.notRun() }

// takeIn reports the failures of a round in order, and moves *at past an unbroken stretch of its inputs.
func (w *sweeper) takeIn(ctx context.Context, c course, at *int, tasks []task) (goOn bool, err error) {
	for _, t := range tasks {
		for _, f := range t.failures {
			if f.result.notRun() {
				*at = f.position
				return false, f.result.Err
			}
			if w.failure == nil {
				ctx = fresh.WithEarlier(ctx, w.gamesBefore(c, f.position))
			}
			w.fail(ctx, f.result, tasks...)
			if w.stopsAt(f.result) {
				*at = f.position + 1
				return false, nil
			}
		}
		*at = t.from + t.done
	}
	return true, nil
}

// fail explains the first failure, and passes every one on to Failed. round is the tasks that it is among.
func (w *sweeper) fail(ctx context.Context, failed Result, round ...task) {
	f := &Failure{Result: failed, Original: failed.Dice}
	if w.failure == nil {
		isProof := w.Failed == nil
		search := Search{Solver: w.Solver, Shrink: isProof, Diagnose: isProof, thorough: true, cheap: true}
		for _, t := range round {
			for _, other := range t.failures {
				search.noteHang(other.result)
			}
		}
		f = search.Explain(ctx, failed)
		w.failure = f
	}
	if w.Failed != nil {
		w.Failed(f)
	}
}

func (w *sweeper) afterMainRound(tasks []task) error {
	for _, t := range tasks {
		w.slow.add(t.slow)
	}
	if w.Progress != nil {
		w.Progress(w.checked, w.pace.timeFor(w.shard.Size()-w.checked))
	}
	return w.checkTime(tasks)
}

func (w *sweeper) checkTime([]task) error {
	return w.pace.checkTestDeadline(w.shard, w.shard.Size()-w.checked)
}

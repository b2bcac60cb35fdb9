package engine

import (
	"context"
	"time"
)

// A trial is how some games ended in one new process.
type trial struct {
	Result     // of the last call
	calls  int // up to the failure, or 0 if there was none
}

// play runs games in a new process. It reports false if that did not come to the solver.
func (t *tracer) play(ctx context.Context, games [][]int) (trial, bool) {
	ending := t.origin.Run(ctx, games)
	if ending == nil {
		return trial{}, false
	}
	last := trial{Result: t.search.Solver.Judge(ending.Dice, ending.Reply)}
	if last.Failed() {
		last.calls = ending.Calls
	}
	return last, true
}

// An effort is how many more processes may be started, and for how long.
type effort struct {
	runs    int
	allowed time.Duration
}

var (
	fewRuns  = effort{4, 100 * time.Millisecond}
	manyRuns = effort{30, 2 * time.Second}
)

// contradiction runs games that have failed again. It returns the first result that differs, or nil.
func (t *tracer) contradiction(ctx context.Context, games [][]int, failed Result, e effort) *Result {
	// Each further hang would cost a whole time-out, and a game that has hung twice hardly did so by chance.
	if failed.Outcome == TimedOut {
		return nil
	}
	began := time.Now()
	for range e.runs {
		again, reached := t.play(ctx, games)
		if reached && (again.calls != len(games) || !again.repeats(failed)) {
			return &again.Result
		}
		if time.Since(began) > e.allowed {
			break
		}
	}
	return nil
}

// failsAlone reports whether a game fails in the same way as the first call of each of a few processes.
func (t *tracer) failsAlone(ctx context.Context, failed Result) bool {
	games := [][]int{failed.Dice}
	first, _ := t.play(ctx, games)
	return first.calls == 1 && first.repeats(failed) && t.contradiction(ctx, games, failed, fewRuns) == nil
}

// rerunFails reports whether the whole run fails again, on the same game or the same call.
func (t *tracer) rerunFails(ctx context.Context) bool {
	if t.origin.Rerun == nil {
		return false
	}
	ending := t.origin.Rerun(ctx)
	if ending == nil {
		return false
	}
	r := t.search.Solver.Judge(ending.Dice, ending.Reply)
	isSameCall := ending.Calls == t.seen.Past.Calls+1
	return r.repeats(t.seen.Result) || (isSameCall && r.failsLike(t.seen.Result))
}

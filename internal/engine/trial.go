package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// A trial is how some games ended in one new process.
type trial struct {
	Result     // of the last call
	calls  int // up to the failure, or 0 if there was none
}

// play runs games in a new process. It reports false if that did not come to the solver.
//
// A test that did not give its name may come to several solvers that look alike.
// Only one that fails just as expected is then taken to be ours.
func (t *tracer) play(ctx context.Context, games [][]int, expected Result) (trial, bool) {
	endings := t.origin.Run(ctx, games)
	if len(endings) == 0 {
		return trial{}, false
	}
	for _, e := range endings {
		r := t.search.Solver.Judge(e.Dice, e.Reply)
		if r.Failed() && (len(endings) == 1 || r.repeats(expected)) {
			t.narrow(ctx, e, endings, games)
			return trial{Result: r, calls: e.Calls}, true
		}
	}
	return trial{Result: t.search.Solver.Judge(endings[0].Dice, endings[0].Reply)}, true
}

// narrow keeps to the subtest that has failed, unless that needs its siblings.
func (t *tracer) narrow(ctx context.Context, failed fresh.Ending, all []fresh.Ending, games [][]int) {
	within := t.origin.Within
	if within == nil || failed.Test == "" {
		return
	}
	// The testing package numbers subtests of one name in the order in which they come, which may change.
	isNumbered := func(e fresh.Ending) bool { return strings.Contains(e.Test, "#") }
	if !slices.ContainsFunc(all, isNumbered) {
		narrower := within(failed.Test)
		hasFailed := func(e fresh.Ending) bool { return t.search.Solver.Judge(e.Dice, e.Reply).Failed() }
		if len(all) == 1 || slices.ContainsFunc(narrower.Run(ctx, games), hasFailed) {
			t.origin = narrower
		}
	}
	t.origin.Within = nil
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
	// One more hang costs a whole time-out, and chance is a poor explanation of two.
	if failed.Outcome == TimedOut {
		return nil
	}
	began := time.Now()
	for range e.runs {
		again, reached := t.play(ctx, games, failed)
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
	first, _ := t.play(ctx, games, failed)
	return first.calls == 1 && first.repeats(failed) && t.contradiction(ctx, games, failed, fewRuns) == nil
}

// rerunFails reports whether the whole run fails again, on the same game or the same call.
func (t *tracer) rerunFails(ctx context.Context) bool {
	if t.origin.Rerun == nil {
		return false
	}
	return slices.ContainsFunc(t.origin.Rerun(ctx), func(e fresh.Ending) bool {
		r := t.search.Solver.Judge(e.Dice, e.Reply)
		isSameCall := e.Calls == t.seen.Past.Calls+1
		return r.repeats(t.seen.Result) || (isSameCall && r.failsLike(t.seen.Result))
	})
}

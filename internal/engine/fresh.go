package engine

import (
	"context"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/shrink"
)

// A freshCheck holds a failure to what its replay will do: it runs the solver in
// new processes, where no earlier call has left anything behind.
type freshCheck struct {
	origin fresh.Origin
	solver Solver

	unreachable bool   // a new process did not come to the solver
	alone       Result // what the game did alone, if that was not the failure
}

// run returns the results of games in one new process, up to the first failure.
func (c *freshCheck) run(ctx context.Context, games [][]int) []Result {
	var results []Result
	for i, reply := range c.origin.Run(ctx, games) {
		results = append(results, c.judge(games[i], reply))
		if results[i].Failed() {
			break
		}
	}
	return results
}

func (c *freshCheck) judge(dice []int, reply call.Reply) Result {
	r := Result{Solver: c.solver.Name, Dice: dice, Want: game.True.Answer(dice)}
	r.judge(reply)
	return r
}

// failsAlone reports whether a game fails in the same way as the first call of a
// process. It takes that on trust where no process can be started.
func (c *freshCheck) failsAlone(ctx context.Context, failed Result) bool {
	if c.origin.Run == nil {
		return true
	}
	differing, reached := c.differs(ctx, [][]int{failed.Dice}, failed)
	if !reached {
		c.unreachable = true
		return true
	}
	if differing == nil {
		return true
	}
	c.alone = *differing
	return c.aNamesakeFails(ctx, failed)
}

// aNamesakeFails allows for parallel subtests, which come to their solvers in any order.
func (c *freshCheck) aNamesakeFails(ctx context.Context, failed Result) bool {
	if c.origin.Namesakes == nil {
		return false
	}
	replies := c.origin.Namesakes(ctx, failed.Dice)
	matches := func(reply call.Reply) bool { return c.judge(failed.Dice, reply).repeats(failed) }
	return len(replies) > 1 && slices.ContainsFunc(replies, matches)
}

// differs runs games in a few new processes, as far as that is quick. It returns
// the first ending that is not the failure, or nil if all of them are.
func (c *freshCheck) differs(ctx context.Context, games [][]int, failed Result) (ending *Result, reached bool) {
	const mostRuns, allowed = 5, 100 * time.Millisecond
	began := time.Now()
	for run := range mostRuns {
		results := c.run(ctx, games)
		if len(results) == 0 {
			return nil, run > 0
		}
		last := results[len(results)-1]
		if len(results) < len(games) || !last.repeats(failed) {
			return &last, true
		}
		// One more hang costs a whole time-out, and chance is a poor explanation of two.
		if failed.Outcome == TimedOut || (run > 0 && time.Since(began) > allowed) {
			break
		}
	}
	return nil, true
}

// trace explains a failure that its game does not give alone. Either some earlier
// games bring it about in a new process too, or it is flaky.
func (c *freshCheck) trace(ctx context.Context, f *Failure, failed Result) {
	// A failure that needs no more games than this has a plain cause, and is not called flaky.
	const few = 8
	earlier, traced, found := c.findEarlier(ctx, failed.Dice)
	wasFlaky := f.Result.Outcome == Flaky
	switch {
	case !found || len(earlier) == 0:
		if !wasFlaky {
			f.Result = failed.flaky(c.alone)
		}
	case wasFlaky && len(earlier) > few && slices.Equal(traced.Dice, failed.Dice):
		f.Earlier = earlier
	default:
		f.Result, f.Original, f.Earlier = traced, traced.Dice, earlier
	}
}

// findEarlier looks for a short sequence of games that ends in a failure in every new process.
func (c *freshCheck) findEarlier(ctx context.Context, dice []int) (earlier [][]int, failed Result, found bool) {
	// Where the games before the failure are not known, almost any will often do.
	anyGames := gen.Games(gen.Mixed, 1, 32, len(dice))
	for _, before := range [][][]int{c.origin.Earlier, append(anyGames, dice)} {
		games := append(slices.Clone(before), dice)
		results := c.run(ctx, games)
		last := len(results) - 1
		if last < 0 || !results[last].Failed() {
			continue
		}
		earlier, failed = c.shorten(ctx, games[:last], results[last])
		differing, reached := c.differs(ctx, append(slices.Clone(earlier), failed.Dice), failed)
		if reached && differing == nil {
			return earlier, failed, true
		}
	}
	return nil, Result{}, false
}

// shorten returns as few of the earlier games as still make the last one fail, and that failure.
func (c *freshCheck) shorten(ctx context.Context, earlier [][]int, failed Result) ([][]int, Result) {
	ctx, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	stillFails := func(before [][]int) bool {
		if ctx.Err() != nil {
			return false
		}
		results := c.run(ctx, append(slices.Clone(before), failed.Dice))
		if len(results) <= len(before) || !results[len(before)].sameKind(failed) {
			return false
		}
		failed = results[len(before)]
		return true
	}
	earlier = shrink.Sequence(ctx, earlier, [][]int{failed.Dice, slices.Repeat([]int{5}, len(failed.Dice))}, stillFails)
	return earlier, failed
}

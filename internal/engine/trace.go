package engine

import (
	"context"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/shrink"
)

// A tracer finds out which games a replay needs in order to fail. It runs the solver
// in new processes, where no earlier call has left anything behind.
type tracer struct {
	search *Search
	origin fresh.Origin
	seen   Sighting

	alone *Result // the result of the failed game alone in a new process, or nil if none came to the solver
}

// trace looks for the least that makes a new process fail: the game alone, then
// ever more of the games before it, and at last the whole run.
func (t *tracer) trace(ctx context.Context) Failure {
	f, found := t.traceGames(ctx)
	switch {
	case found && len(t.origin.Command(f.games())) <= fresh.LongestCommand:
		return f
	case found:
		return t.tooLong(ctx, f)
	case t.alone == nil:
		return t.asSeen(Unreached)
	case t.seen.Jobs > 1 && ctx.Err() == nil:
		return t.asSeen(Overlapped)
	case t.rerunFails(ctx):
		return t.asSeen(WholeRun)
	case t.seen.Past.IsWhole() && !t.failsHereAgain(ctx) && ctx.Err() == nil:
		// This process failed and a new one did not, though both were given exactly the same games.
		return t.byChance(t.seen.Result, *t.alone)
	}
	return t.asSeen(Untraced)
}

// suspects yields the games that may have to come before the failed one, likeliest first.
func (t *tracer) suspects(yield func(earlier [][]int) bool) {
	dice, past := t.seen.Result.Dice, t.seen.Past
	if !yield(nil) {
		return
	}
	for n := 1; n < len(past.Games); n = 16*n + 16 {
		if !yield(past.Games[len(past.Games)-n:]) {
			return
		}
	}
	if len(past.Games) > 0 && !yield(past.Games) {
		return
	}
	// The history has dropped the oldest games, but perhaps only the number of calls matters.
	isCountable := !past.IsWhole() && past.Calls < game.MostInSequence
	if isCountable && !yield(game.Unroll(game.Streak{Dice: dice, Times: past.Calls})) {
		return
	}
	// The test's own calls of the solver may have left state behind. Random games often leave such state too.
	yield(append(gen.Games(gen.Mixed, 1, 32, len(dice)), dice))
}

// traceGames finds games that end in a failure in a new process, if it can.
func (t *tracer) traceGames(ctx context.Context) (f Failure, found bool) {
	for earlier := range t.suspects {
		games := append(slices.Clone(earlier), t.seen.Result.Dice)
		first, reached := t.play(ctx, games)
		if !reached {
			break
		}
		if earlier == nil {
			t.alone = &first.Result
		}
		if first.calls == 0 {
			continue
		}
		f = Failure{Result: t.withOriginalError(first.Result), Original: first.Dice}
		if first.calls > 1 {
			f.Earlier, f.Result = t.shorten(ctx, games[:first.calls-1], first.Result)
		}
		other := t.contradiction(ctx, f.games(), f.Result, fewRuns)
		switch {
		case other == nil:
			return f, true
		case earlier == nil:
			return t.byChance(f.Result, *other), true
		}
		return t.byChance(t.seen.Result, *t.alone), true
	}
	return Failure{}, false
}

// withOriginalError returns the result that this process saw, if again repeats it.
// A solver's error loses its type on the way from another process.
func (t *tracer) withOriginalError(again Result) Result {
	if again.repeats(t.seen.Result) && !again.overflowed() {
		return t.seen.Result
	}
	return again
}

// shorten returns as few of the earlier games as still make the last one fail, and that failure.
func (t *tracer) shorten(ctx context.Context, earlier [][]int, failed Result) ([][]int, Result) {
	ctx, cancel := context.WithTimeout(ctx, 2*shrinkTime)
	defer cancel()
	stillFails := func(before [][]int) bool {
		again, _ := t.play(ctx, append(slices.Clone(before), failed.Dice))
		if again.calls != len(before)+1 || !again.failsLike(failed) {
			return false
		}
		failed = again.Result
		return true
	}
	// All 5s is the cheapest game, and touches the fewest entries of any table.
	fillers := [][]int{failed.Dice, slices.Repeat([]int{5}, len(failed.Dice)), slices.Repeat([]int{1}, len(failed.Dice))}
	earlier = shrink.Sequence(ctx, earlier, fillers, stillFails)
	return earlier, t.withOriginalError(failed)
}

// tooLong falls back on the whole run, for a failure whose games no command can hold.
func (t *tracer) tooLong(ctx context.Context, traced Failure) Failure {
	f := t.asSeen(Untraced)
	if t.rerunFails(ctx) {
		f.Trace.Standing = WholeRun
	}
	if slices.Equal(traced.Result.Dice, f.Result.Dice) {
		f.Earlier = traced.Earlier
	}
	return f
}

// failsHereAgain reports whether the game still fails in this process, which then holds the cause.
func (t *tracer) failsHereAgain(ctx context.Context) bool {
	r := t.seen.Result
	return r.canBeRerun() && t.search.rerun(ctx, r, 30).Outcome != Flaky
}

func (t *tracer) asSeen(standing Standing) Failure {
	trace := Trace{Standing: standing, Call: t.seen.Past.Calls + 1}
	return Failure{Result: t.seen.Result, Original: t.seen.Result.Dice, Trace: trace}
}

func (t *tracer) byChance(first, again Result) Failure {
	return Failure{Result: first.flaky(again), Original: t.seen.Result.Dice, Trace: Trace{Standing: Chance}}
}

// command returns the replay of a failure: its games, or else the run that found it.
func (t *tracer) command(f Failure) string {
	origin, standing := t.origin, f.Trace.Standing
	isOneGame := len(f.Earlier) == 0 && (standing == Confirmed || standing == Chance || standing == Unreached)
	switch {
	case isOneGame && t.search.Solver.Replay != nil:
		return t.search.Solver.Replay(f.Result.Dice)
	case origin.Command == nil:
		return ""
	case (standing == Untraced || standing == Overlapped) && origin.FirstCommand != nil:
		return origin.FirstCommand()
	}
	if command := origin.Command(f.games()); !f.Trace.NeedsWholeRun() && len(command) <= fresh.LongestCommand {
		return command
	}
	return origin.Command(nil)
}

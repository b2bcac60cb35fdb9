package engine

import (
	"context"
	"errors"
	"time"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

const defaultExplainTime = time.Minute

// Explain finds out how a failure can be seen again, and then diagnoses and shrinks
// it as the Search's fields say. It starts no call after ctx is done, or after a
// minute if ctx has no deadline, or as the Search's Deadline comes near. It returns
// what it knows by then.
func (s *Search) Explain(ctx context.Context, seen Sighting, origin fresh.Origin) *Failure {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultExplainTime)
		defer cancel()
	}
	if !s.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, s.shareOfTimeLeft(seen.Result), errDeadlineIsNear)
		defer cancel()
	}
	s.noteHalt(seen.Result)
	t := &tracer{search: s, origin: origin, seen: seen}
	var f Failure
	if origin.Run == nil {
		f = s.explainHere(ctx, seen.Result)
	} else {
		t.seen.Result = seen.Result.FirstRun() // only fresh processes can say that it is flaky
		f = t.explain(ctx)
	}
	f.Trace.IsCutShort = errors.Is(context.Cause(ctx), errDeadlineIsNear)
	f.Command = t.command(f)
	return &f
}

var errDeadlineIsNear = errors.New("the time limit of go test is near")

// shareOfTimeLeft is how long an explanation may go on starting calls. At the Deadline,
// go test panics and prints no failure. So two fifths of the time are kept for a call
// that is slower than the failed one, and for the test's other solvers.
func (s *Search) shareOfTimeLeft(failed Result) time.Duration {
	left := time.Until(s.Deadline)
	if failed.canBeRerun() {
		left -= failed.Elapsed // a call in this process cannot be interrupted
	}
	return left / 5 * 3
}

// explainHere makes all its calls in this process, and takes them to be independent.
func (s *Search) explainHere(ctx context.Context, failed Result) Failure {
	f := s.simplified(ctx, Failure{Result: s.reproduce(ctx, failed), Original: failed.Dice})
	if again := s.doubt(ctx, f); again.Outcome == Flaky {
		return Failure{Result: again, Original: f.Original, Trace: Trace{Standing: Chance}}
	}
	return f
}

// explain tries the failure in fresh processes, and diagnoses and shrinks it if its game fails alone.
func (t *tracer) explain(ctx context.Context) Failure {
	f := t.trace(ctx)
	if f.Trace.Standing == Unreached {
		return t.unconfirmed(ctx)
	}
	if f.Trace.Standing != Confirmed || len(f.Earlier) > 0 {
		return f
	}
	// A simpler game may fail here only because of earlier calls, so it too must fail in a fresh process.
	simpler := t.search.simplified(ctx, f)
	holdsAlone := simpler.Result.repeats(f.Result) || t.failsAlone(ctx, simpler.Result)
	if holdsAlone && t.search.doubt(ctx, simpler).Outcome != Flaky {
		return simpler
	}
	// Calls in this process are not independent, so the cause is state or chance. More fresh processes tell which.
	if other := t.contradiction(ctx, [][]int{f.Result.Dice}, f.Result, manyRuns); other != nil {
		return t.byChance(f.Result, *other)
	}
	if simpler = t.searchAfresh(ctx).simplified(ctx, f); simpler.Result.Outcome != Flaky {
		return simpler
	}
	return f
}

// searchAfresh returns a search that starts a process for each call, so that no call sees the state of another.
func (t *tracer) searchAfresh(ctx context.Context) *Search {
	solver := t.search.Solver
	solver.Timeout = -1 // each process keeps the time itself
	solver.Solve = func(dice []int) (int, error) {
		ending := t.origin.Run(ctx, [][]int{dice})
		if ending == nil {
			return 0, call.ErrNotRun
		}
		return ending.Reply.Answer, ending.Reply.Err
	}
	return &Search{Solver: solver, Shrink: t.search.Shrink, Diagnose: t.search.Diagnose}
}

// unconfirmed explains a failure without fresh processes, and so never calls it flaky.
func (t *tracer) unconfirmed(ctx context.Context) Failure {
	f := t.search.explainHere(ctx, t.seen.Result)
	if f.Result.Outcome == Flaky {
		return t.asSeen(Unreached)
	}
	f.Trace.Standing = Unreached
	return f
}

// simplified diagnoses and shrinks a failure. Both are extras: whatever goes wrong
// with them, the result is a failure that was seen.
func (s *Search) simplified(ctx context.Context, f Failure) Failure {
	if !f.Result.canBeRerun() {
		return f
	}
	trouble := diagnose.Try(func() {
		if s.Diagnose && f.Result.Outcome == Wrong {
			s.diagnose(ctx, &f)
		}
		if s.Shrink {
			s.shrink(ctx, &f)
		}
		if s.Diagnose && f.Result.Outcome == Wrong && f.Why == nil {
			f.Why = diagnose.Findings{Hints: diagnose.HintsOfOne(f.Result.Answer, f.Result.Want)}
		}
		if hints := f.findings().Hints; hints != nil {
			hints.About(f.Result.Dice)
		}
	})
	if trouble != nil {
		findings := f.findings()
		findings.Trouble = trouble
		f.Why = findings
	}
	return f
}

// reproduce runs a failure twice more, and makes it Flaky if either run differs.
func (s *Search) reproduce(ctx context.Context, first Result) Result {
	s.noteHalt(first)
	if !first.canBeRerun() {
		return first
	}
	return s.rerun(ctx, first, 2)
}

// doubt runs a failure many more times, as far as that is quick. A solver that fails
// by the toss of a coin gets through the two runs of reproduce one time in four.
func (s *Search) doubt(ctx context.Context, f Failure) Result {
	const mostRuns, allowed = 30, 300 * time.Millisecond
	wanted := s.Diagnose || s.Shrink || s.thorough
	// A diagnosis has predicted dozens of outputs, so chance had no part in them.
	if !wanted || f.Faults != nil || !f.Result.canBeRerun() {
		return f.Result
	}
	return s.rerun(ctx, f.Result, min(mostRuns, int(allowed/(f.Result.Elapsed+1))))
}

func (s *Search) rerun(ctx context.Context, first Result, times int) Result {
	for range times {
		again, finished := s.run(ctx, first.Dice)
		if finished && !again.repeats(first) {
			return first.flaky(again)
		}
	}
	return first
}

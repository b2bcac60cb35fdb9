package engine

import (
	"context"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

const defaultExplainTime = time.Minute

// Explain reproduces a failed result, and then diagnoses and shrinks it as the
// Search's fields say. It starts no call after ctx is done, or after a minute if
// ctx has no deadline, and returns what it knows by then. It returns nil for a
// result that is no failure.
func (s *Search) Explain(ctx context.Context, failed Result) *Failure {
	if !failed.Failed() {
		return nil
	}
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultExplainTime)
		defer cancel()
	}
	origin := fresh.FromContext(ctx)
	if origin.Earlier == nil {
		origin.Earlier = s.foundBefore(failed.Dice)
	}

	f := &Failure{Result: s.reproduce(ctx, failed), Original: failed.Dice}
	check := freshCheck{origin: origin, solver: s.Solver}
	if check.failsAlone(ctx, failed) {
		s.simplify(ctx, f, &check)
	} else {
		check.trace(ctx, f, failed)
	}
	f.unconfirmed = check.unreachable
	f.Command = s.command(origin, f)
	return f
}

// foundBefore returns the games that Find ran before the one that failed.
func (s *Search) foundBefore(failed []int) [][]int {
	last := len(s.found) - 1
	if last >= 0 && slices.Equal(s.found[last], failed) {
		return s.found[:last]
	}
	return s.found
}

// simplify diagnoses and shrinks a failure. Both are extras: whatever goes wrong
// with them, f stays a failure that was seen.
func (s *Search) simplify(ctx context.Context, f *Failure, check *freshCheck) {
	wanted := s.Diagnose || s.Shrink || s.thorough
	if !wanted || !f.Result.canBeRerun() {
		return
	}
	first := *f
	trouble := diagnose.Try(func() {
		if s.Diagnose && f.Result.Outcome == Wrong {
			s.diagnose(ctx, f)
		}
		if s.Shrink {
			s.shrink(ctx, f)
		}
		if hints := f.findings().Hints; hints != nil {
			hints.About(f.Result.Dice)
		}
	})

	// A diagnosis has predicted dozens of outputs, so chance had no part in them.
	if f.Faults == nil {
		if steady := s.rerunWhileQuick(ctx, f.Result); steady.Outcome == Flaky {
			*f = Failure{Result: steady, Original: first.Original}
		}
	}
	// The calls made since the first failure may have left state that this one needs.
	changed := !slices.Equal(f.Result.Dice, first.Result.Dice)
	if changed && f.Result.Outcome != Flaky && !check.failsAlone(ctx, f.Result) {
		*f = first
	}
	if trouble != nil {
		findings := f.findings()
		findings.Trouble = trouble
		f.Why = findings
	}
}

// reproduce runs a failure twice more, and makes it Flaky if either run differs.
func (s *Search) reproduce(ctx context.Context, first Result) Result {
	s.noteHang(first)
	if first.reproduced || !first.canBeRerun() {
		return first
	}
	first = s.rerun(ctx, first, 2)
	first.reproduced = true
	return first
}

// rerunWhileQuick goes on where reproduce stopped, since two runs let one in four
// tosses of a coin through.
func (s *Search) rerunWhileQuick(ctx context.Context, first Result) Result {
	const mostRuns, allowed = 30, 300 * time.Millisecond
	runs := min(mostRuns, int(allowed/(first.Elapsed+1)))
	return s.rerun(ctx, first, runs)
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

func (s *Search) command(origin fresh.Origin, f *Failure) string {
	if s.Solver.Replay != nil && len(f.Earlier) == 0 {
		return s.Solver.Replay(f.Result.Dice)
	}
	games := append(slices.Clone(f.Earlier), f.Result.Dice)
	if origin.Command == nil {
		return fresh.Test("").Command(games)
	}
	return origin.Command(games)
}

package harness

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/shrink"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

const (
	defaultExplainTime = time.Minute
	shrinkTime         = 10 * time.Second
	// mostRemembered keeps a long search of a fast solver from filling the memory.
	mostRemembered = 2000
)

// A Search finds a game that a solver fails, and then explains the failure.
// [Check] and [TestSolver] are short uses of it.
//
// It remembers the solver's answers, so its methods must not be called
// concurrently. Once a call has overrun Timeout, it starts no other.
type Search struct {
	Solver   Solver
	Jobs     int  // how many calls may run at once; if zero, one call, and any number of goroutines to diagnose
	Shrink   bool // Explain looks for a simpler game that fails the same way
	Diagnose bool // Explain looks for the misread rules behind a wrong answer

	mu         sync.Mutex
	hung       bool
	seen       []diagnose.Observation // the answers to ten-dice games
	unanswered bool                   // a ten-dice game got no answer
}

// Find runs games in order until one fails or ctx is done. It returns their
// results, of which only the last can be a failure.
func (s *Search) Find(ctx context.Context, games [][]int) []Result {
	results := s.runWhile(ctx, games, func(r Result) bool { return !r.Failed() })
	if i := slices.IndexFunc(results, Result.Failed); i >= 0 {
		return results[:i+1]
	}
	return results
}

// Explain reproduces a failed result, and then diagnoses and shrinks it as the
// Search's fields say. It starts no call after ctx is done, or after a minute if
// ctx has no deadline, and returns what it knows by then.
func (s *Search) Explain(ctx context.Context, failed Result) *Failure {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultExplainTime)
		defer cancel()
	}
	f := &Failure{Result: s.reproduce(ctx, failed), Original: failed.Dice}
	if f.Result.Outcome == Wrong && s.Diagnose {
		s.diagnose(ctx, f)
	}
	// A flaky failure gives nothing to steer by, and each time-out costs the whole limit.
	if s.Shrink && f.Result.Outcome != Flaky && f.Result.Outcome != TimedOut {
		f.Result = s.shrink(ctx, f)
	}
	if s.Solver.Replay != nil {
		f.Command = s.Solver.Replay(f.Result.Dice)
	} else {
		f.Command = text.WithVariable(cases.Variable, cases.Format(f.Result.Dice), "go test")
	}
	return f
}

// runWhile runs games, up to Jobs at once, until more says no.
func (s *Search) runWhile(ctx context.Context, games [][]int, more func(Result) bool) []Result {
	results := make([]Result, len(games))
	parallel.While(len(games), max(s.Jobs, 1), func(i int) bool {
		if ctx.Err() != nil || s.isHung() {
			return false
		}
		results[i] = s.Solver.Run(games[i])
		s.noteHang(results[i])
		return more(results[i])
	})
	if notRun := slices.IndexFunc(results, func(r Result) bool { return r.Outcome == "" }); notRun >= 0 {
		results = results[:notRun]
	}
	for _, r := range results {
		s.remember(r)
	}
	return results
}

// run reports false if there was no time for a whole call.
func (s *Search) run(ctx context.Context, dice []int) (Result, bool) {
	results := s.Find(ctx, [][]int{dice})
	if len(results) == 0 || ctx.Err() != nil {
		return Result{}, false
	}
	return results[0], true
}

func (s *Search) isHung() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hung
}

func (s *Search) noteHang(r Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hung = s.hung || r.Outcome == TimedOut && s.Solver.Timeout >= 0
}

func (s *Search) remember(r Result) {
	switch {
	case len(r.Dice) != game.InputDice, r.Outcome == Skipped, r.Outcome == Right && len(s.seen) >= mostRemembered:
	case r.Outcome == Right || r.Outcome == Wrong:
		s.seen = append(s.seen, diagnose.Observation{Dice: r.Dice, Got: r.Answer})
	default:
		s.unanswered = true
	}
}

// reproduce runs a failure twice more, and makes it Flaky if either run differs.
func (s *Search) reproduce(ctx context.Context, first Result) Result {
	s.noteHang(first)
	for rerun := 0; rerun < 2 && !first.reproduced && first.Outcome != TimedOut; rerun++ {
		if again, ok := s.run(ctx, first.Dice); ok && !again.repeats(first) {
			first = first.flaky(again)
		}
	}
	first.reproduced = true
	return first
}

// diagnose sets f.Why. A diagnosis also knows the simplest ten dice that fail.
func (s *Search) diagnose(ctx context.Context, f *Failure) {
	if len(f.Result.Dice) == game.InputDice {
		s.remember(f.Result)
	} else if !s.failsTenDice(ctx) {
		return
	}
	ask := func(games [][]int) (outputs []diagnose.Observation) {
		if s.unanswered {
			return nil
		}
		for _, r := range s.runWhile(ctx, games, func(r Result) bool { return r.Err == nil }) {
			if r.Err == nil {
				outputs = append(outputs, diagnose.Observation{Dice: r.Dice, Got: r.Answer})
			}
		}
		return outputs
	}
	findings := diagnose.Explain(ctx, s.seen, ask, cmp.Or(max(s.Jobs, 0), runtime.GOMAXPROCS(0)))

	if d := findings.Diagnosis; d != nil {
		// A failure on a game of another length may have another cause.
		faulty := faults.Game(d.Explanations[0]...)
		if faulty.Slow() && len(f.Result.Dice) > game.SearchDice || !faulty.Answers(f.Result.Dice, f.Result.Answer) {
			return
		}
		if s.Shrink && len(f.Result.Dice) == game.InputDice {
			f.Result.Dice, f.Result.Answer, f.Result.Want = d.Simplest.Dice, d.Simplest.Got, game.True.Answer(d.Simplest.Dice)
		}
	}
	f.Why = findings
}

func (s *Search) failsTenDice(ctx context.Context) bool {
	results := s.Find(ctx, suite.Games()[:suite.CatalogueTier])
	return len(results) > 0 && results[len(results)-1].Outcome == Wrong
}

// shrink returns a reproduced failure of the same kind, on a game that is no more complex.
func (s *Search) shrink(ctx context.Context, f *Failure) Result {
	shortest := cmp.Or(s.Solver.MinDice, 1)
	if findings, ok := f.Why.(diagnose.Findings); ok && findings.Diagnosis != nil && len(f.Result.Dice) == shortest {
		return f.Result
	}
	shrinking, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	simplest := f.Result
	shrink.Minimize(simplest.Dice, shortest, func(dice []int) bool {
		r, ok := s.run(shrinking, dice)
		if ok = ok && r.sameKind(simplest); ok {
			simplest = r
		}
		return ok
	})
	if simplest = s.reproduce(ctx, simplest); simplest.Outcome == Flaky {
		return f.Result
	}
	return simplest
}

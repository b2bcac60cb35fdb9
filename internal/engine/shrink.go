package engine

import (
	"context"
	"time"

	"github.com/yutdiff/yutdiff/internal/shrink"
)

const shrinkTime = 10 * time.Second

// shrink moves f to a game that is no more complex, and fails for the same cause.
func (s *Search) shrink(ctx context.Context, f *Failure) {
	shrinking, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	shortest := min(s.Solver.Declared().Shortest, len(f.Result.Dice))
	if f.Faults != nil && len(f.Result.Dice) == shortest {
		return // the diagnosis has already chosen the simplest game of this length
	}
	simplest := f.Result
	shrink.Minimize(simplest.Dice, shortest, func(dice []int) bool {
		r, finished := s.run(shrinking, dice)
		if !finished || !f.hasSameCause(r) {
			return false
		}
		simplest = r
		return true
	})
	f.Result = s.reproduce(ctx, simplest)
}

// hasSameCause reports whether r is the same kind of failure as f, and fits f's diagnosis or hints.
func (f *Failure) hasSameCause(r Result) bool {
	if !r.sameKind(f.Result) {
		return false
	}
	findings := f.findings()
	if findings.Diagnosis != nil {
		return findings.Diagnosis.Predicts(r.Dice, r.Answer)
	}
	if findings.Hints != nil {
		return findings.Hints.Allow(r.Dice, r.Answer)
	}
	return true
}

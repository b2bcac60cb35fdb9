package engine

import (
	"context"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/shrink"
)

const shrinkTime = 10 * time.Second

// shrink moves f to a game that is no more complex, and fails for the same cause.
func (s *Search) shrink(ctx context.Context, f *Failure) {
	shrinking, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	shortest := s.shortestFor(shrinking, f)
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

// shortestFor returns how few dice the shrunk game may have. A solver that is
// often right on ten dice, and fails the simplest game of all, was written for
// ten alone, whatever MinDice says. Its shorter games would show another fault.
func (s *Search) shortestFor(ctx context.Context, f *Failure) int {
	shortest := max(s.Solver.MinDice, min(s.shortest, len(f.Result.Dice)), 1)
	hints := f.findings().Hints
	if hints == nil || hints.Right == 0 || shortest == len(f.Result.Dice) {
		return shortest
	}
	r, finished := s.run(ctx, slices.Repeat([]int{1}, shortest))
	if finished && r.Failed() {
		return len(f.Result.Dice)
	}
	return shortest
}

// hasSameCause reports whether everything that is said of f holds of r too.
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

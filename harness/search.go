package harness

import (
	"context"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// A Search finds a game that a solver fails, and then explains the failure.
// [Test] and [Check] do the same, and also try the failure in fresh processes.
//
// It remembers the solver's answers, so its methods must not be called
// concurrently. Once a call has overrun Timeout, it starts no other.
type Search struct {
	Solver   Solver
	Jobs     int  // how many calls may run at once; if zero, one call, and any number of goroutines to diagnose
	Shrink   bool // Explain looks for a simpler game that fails the same way
	Diagnose bool // Explain looks for the misread rules behind a wrong answer

	inner engine.Search
}

// Find runs games in order until one fails or ctx is done. It returns their
// results, of which only the last can be a failure. While an earlier call still
// hangs it runs nothing, and returns that call's time-out.
func (s *Search) Find(ctx context.Context, games [][]int) []Result {
	return resultsOf(s.engine().Find(ctx, games))
}

// Explain reproduces a failed result, and then diagnoses and shrinks it as the
// Search's fields say. It starts no call after ctx is done, or after a minute if
// ctx has no deadline, and returns what it knows by then. It returns nil for a
// result that is no failure.
func (s *Search) Explain(ctx context.Context, failed Result) *Failure {
	if !failed.Failed() {
		return nil
	}
	inner := s.engine()
	return failureOf(inner.Explain(ctx, inner.SightingOf(failed.inner()), fresh.ThisProcess()))
}

// engine passes on the fields, which may have changed since the last call.
func (s *Search) engine() *engine.Search {
	s.inner.Solver, s.inner.Jobs = engine.Solver(s.Solver), s.Jobs
	s.inner.Shrink, s.inner.Diagnose = s.Shrink, s.Diagnose
	return &s.inner
}

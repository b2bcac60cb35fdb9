package harness

import (
	"testing"
	"time"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/run/subtest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// Test tests solvers of ten-dice games, each in a subtest that is named after it.
//
//	func TestSolve(t *testing.T) { harness.Test(t, old, faster) }
//
// It runs the whole suite, which exposes every harmful fault of the catalogue and
// most unsound pruning, and then enough calls for a counter of 8 bits to come
// round. The first failure is diagnosed, shrunk, and given a command that replays
// that subtest alone. Test makes one call at a time, so a solver may use global
// variables, unless parallel tests of yours share them.
//
// If the environment variable YUTDIFF_DICE holds games, those are run first.
func Test(t *testing.T, solvers ...Solver) {
	t.Helper()
	subtest.Each(t, innerSolvers(solvers), func(t *testing.T, s engine.Solver) {
		t.Helper()
		deadline, _ := t.Deadline()
		subtest.Conclude(t, engine.Test(fresh.Site{Test: t.Name(), Solver: s.Name}, s, deadline))
		t.Logf("right on %s of the suite; only TestEveryInput is a proof", lang.Count("%d inputs", len(suite.Games())))
	})
}

// TestSolver is [Test] for a bare function, and returns the first failure as a [*Failure].
//
// It makes all its calls in this process. So it gives the dice and no command, and
// cannot tell whether the failure needs earlier calls. In a test, prefer [Test].
func TestSolver(solve func(dice []int) int) error {
	return public(engine.Test(fresh.Site{}, tenDiceSolver(solve), time.Time{}))
}

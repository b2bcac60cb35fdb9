package harness

import (
	"errors"
	"testing"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// Test tests solvers of ten-dice games, each in a subtest that is named after it.
//
//	func TestSolve(t *testing.T) { harness.Test(t, old, faster) }
//
// It runs the whole suite, which exposes every harmful fault of the catalogue and
// most unsound pruning, and then enough calls for a counter of 8 bits to come
// round. The first failure is diagnosed, shrunk within ten dice, and given a command
// that replays that subtest alone. A solver is called from one goroutine at a
// time, so it may use global variables.
//
// If the environment variable YUTDIFF_DICE holds games, those are run first.
func Test(t *testing.T, solvers ...Solver) {
	t.Helper()
	runSubtests(t, solvers, func(t *testing.T, s Solver) {
		t.Helper()
		conclude(t, joined(engine.Test(siteOf(t, s), engine.Solver(s))))
		t.Logf("right on %s of the suite; only TestEveryInput is a proof", lang.Count("%d inputs", len(suite.Games())))
	})
}

// TestSolver is [Test] for a bare function, and returns the first failure as a [*Failure].
//
// It is not told which test it is in. Where it cannot find that out, the report
// says that its command is unconfirmed.
func TestSolver(solve func(dice []int) int) error {
	return joined(engine.Test(fresh.Unnamed("", solve), tenDiceSolver(solve)))
}

func runSubtests(t *testing.T, solvers []Solver, test func(*testing.T, Solver)) {
	t.Helper()
	if len(solvers) == 0 {
		t.Fatal("no solver was given")
	}
	for _, s := range solvers {
		t.Run(s.Name, func(t *testing.T) {
			t.Helper()
			test(t, s)
		})
	}
}

func siteOf(t *testing.T, s Solver) fresh.Site { return fresh.At(t.Name(), s.Name) }

// conclude ends a test, unless its work was done and nothing failed.
func conclude(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, fresh.ErrNotRun) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

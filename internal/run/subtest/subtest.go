// Package subtest gives the engine's verdicts to the testing package, for harness and fuzz alike.
package subtest

import (
	"errors"
	"testing"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// Each runs a subtest for each solver, named after it.
func Each(t *testing.T, solvers []engine.Solver, test func(*testing.T, engine.Solver)) {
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

// Conclude ends a test, unless its work was done and nothing failed.
func Conclude(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, fresh.ErrNotRun) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

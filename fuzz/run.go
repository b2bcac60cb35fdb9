package fuzz

import (
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// Run is a whole fuzz target, seeds included, that checks each solver against
// the right answers. A solver that takes ten dice gets ten. Any other gets the
// lengths that it declares, up to 90.
//
// Under go test, every solver answers the seeds and the saved corpus, in subtests
// that are named after it. Under go test -fuzz, each solver gets about an equal
// share of the time, so that a slow one does not hold a fast one back, and the run
// ends with how many games each has answered. Calls of one solver never overlap
// within a process, and one that takes over four seconds fails, whatever its Timeout.
//
// A failure is explained as by [harness.Test] once the fuzzing has ended,
// and its corpus file names the games that fail. That includes a call that ends
// its process. Run does its own shrinking, so -fuzzminimizetime has no effect.
// If the environment variable YUTDIFF_DICE holds games, those are run first.
func Run(f *testing.F, solvers ...harness.Solver) {
	f.Helper()
	t, err := newTarget(f.Name(), solvers)
	if err != nil {
		f.Fatal(err)
	}
	if fresh.IsChild() {
		for _, e := range t.solvers {
			t.siteOf(e).Serve(e.Solve, e.Timeout, nil)
		}
		f.Skip(fresh.ErrNotRun)
	}
	replayed, err := cases.FromEnvironment()
	if err != nil {
		f.Fatal(err)
	}
	for _, dice := range t.seeds() {
		f.Add(corpus.EncodeDice(dice))
	}
	r := &replayer{target: t, first: replayed, begun: map[*entrant]bool{}, failed: map[*entrant]bool{}}
	switch {
	case fresh.IsFuzzWorker():
		work(f, t)
	case mayBeFuzzed(f.Name()):
		coordinate(f, r)
	default:
		f.Fuzz(r.runInput)
		r.conclude(f)
	}
}

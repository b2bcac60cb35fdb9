package fuzz

import (
	"context"
	"regexp"
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// Run is a whole fuzz target, seeds included, that checks each solver against
// the right answers. A solver that takes ten dice gets ten. Any other gets the
// lengths that it does take, up to 90.
//
// Under go test, every solver answers the seeds and the saved corpus. Under go
// test -fuzz, each solver gets about an equal share of the time, so that a slow
// one does not hold a fast one back. Calls of one solver never overlap within a
// process, and one that takes over four seconds fails, whatever its Timeout.
//
// A failure is explained as by [harness.TestSolver] once the fuzzing has ended,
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
		for _, s := range t.solvers {
			fresh.Serve(s.key, s.Solve, s.Timeout)
		}
		f.SkipNow()
	}
	for _, dice := range t.seeds() {
		f.Add(corpus.EncodeDice(dice))
	}
	switch {
	case fresh.IsFuzzWorker():
		work(f, t)
	case isFuzzing(f):
		replayVariable(f, t)
		coordinate(f, t)
	default:
		replayVariable(f, t)
		replayCorpus(f, t)
	}
}

// isFuzzing reports whether f is the target that -fuzz names. The others run as plain tests.
func isFuzzing(f *testing.F) bool {
	pattern := fresh.TestFlag("fuzz")
	matched, _ := regexp.MatchString(pattern, f.Name()) // go test has checked the pattern
	return pattern != "" && matched
}

func replayVariable(f *testing.F, t target) {
	f.Helper()
	games, err := cases.FromEnvironment()
	if err != nil {
		f.Fatal(err)
	}
	if found := t.check(func(*entrant) [][]int { return games }); found != nil {
		f.Fatal(t.explain(*found))
	}
}

// replayCorpus runs the seeds and the saved files in this process, as plain go test does.
func replayCorpus(f *testing.F, t target) {
	f.Helper()
	failed := false
	f.Fuzz(func(test *testing.T, data []byte) {
		if failed {
			test.Skip("an earlier input has failed")
		}
		if found := t.checkSaved(data); found != nil {
			failed = true
			test.Fatal(t.explain(*found))
		}
	})
}

func (t target) origin(s *entrant) fresh.Origin { return t.test.Origin(s.key, 0) }

func (t target) explain(found finding) *harness.Failure {
	origin := t.origin(found.solver)
	origin.Earlier = found.earlier
	search := harness.Search{Solver: found.solver.Solver, Shrink: true, Diagnose: true}
	return search.Explain(fresh.NewContext(context.Background(), origin), found.Result)
}

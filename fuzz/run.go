package fuzz

import (
	"regexp"
	"slices"
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// Run is a whole fuzz target, seeds included, that checks each solver against
// the right answers. A solver that takes ten dice gets ten. Any other gets the
// lengths that it does take, up to 90.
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
			t.siteOf(e).Play(e.Solve, e.Timeout)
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
	switch {
	case fresh.IsFuzzWorker():
		work(f, t)
	case isFuzzing(f):
		coordinate(f, t, replayed)
	default:
		replayCorpus(f, t, replayed)
	}
}

// isFuzzing reports whether f is the target that -fuzz names. The others run as plain tests.
func isFuzzing(f *testing.F) bool {
	pattern := fresh.TestFlag("fuzz")
	matched, _ := regexp.MatchString(pattern, f.Name()) // go test has checked the pattern
	return pattern != "" && matched
}

// replayCorpus runs the seeds and the saved files in this process, as plain go test does.
func replayCorpus(f *testing.F, t target, replayed [][]int) {
	f.Helper()
	begun, failed := map[*entrant]bool{}, map[*entrant]bool{}
	f.Fuzz(func(input *testing.T, data []byte) {
		for _, e := range t.solvers {
			input.Run(e.subtest, func(test *testing.T) {
				if failed[e] {
					test.Skip("an earlier input has failed")
				}
				games := e.gamesOfSaved(data)
				if !begun[e] {
					begun[e] = true
					games = slices.Concat(replayed, games)
				}
				if found := e.check(games); found != nil {
					failed[e] = true
					test.Fatal(t.explain(*found, ""))
				}
			})
		}
	})
	for _, e := range t.solvers {
		f.Log(e.Name, "answered", lang.Count("%d games", e.played.Calls()))
	}
}

package fuzz

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// Run is a whole fuzz target, seeds included, that checks each solver against
// the right answers. Games are ten dice long, unless no solver takes ten; then
// they have the lengths that the solvers do take, up to 90.
//
// Under go test, every solver answers the seeds and the saved corpus. Under go
// test -fuzz, each solver gets about an equal share of the time, so that a slow
// one does not hold a fast one back. Calls of one solver never overlap within a
// process, and one that takes over four seconds fails.
//
// A failure is reproduced, diagnosed and shrunk once, when the fuzzing has
// ended. If the environment variable YUTDIFF_DICE holds a game, that is run first.
func Run(f *testing.F, solvers ...harness.Solver) {
	f.Helper()
	t, err := newTarget(solvers)
	if err != nil {
		f.Fatal(err)
	}
	seeds := t.seeds()
	for _, dice := range seeds {
		f.Add(cases.EncodeDice(dice))
	}
	switch {
	case isSet("test.fuzzworker"):
		work(f, t)
	case isFuzzing(f):
		coordinate(f, t, seeds)
	default:
		replay(f, t)
	}
}

func isSet(name string) bool {
	option := flag.Lookup(name)
	return option != nil && option.Value.String() != option.DefValue
}

// isFuzzing reports whether f is the target that -fuzz names. The others run as plain tests.
func isFuzzing(f *testing.F) bool {
	if !isSet("test.fuzz") {
		return false
	}
	matched, _ := regexp.MatchString(flag.Lookup("test.fuzz").Value.String(), f.Name()) // go test has checked the pattern
	return matched
}

// replay runs the corpus in this process, as plain go test does.
func replay(f *testing.F, t target) {
	f.Helper()
	replayVariable(f, t)
	failed := false
	f.Fuzz(func(test *testing.T, data []byte) {
		if failed {
			test.Skip("an earlier input has failed")
		}
		if found := t.check(data, t.everything); found != nil {
			failed = true
			test.Fatal(t.explain(*found))
		}
	})
}

func replayVariable(f *testing.F, t target) {
	f.Helper()
	dice, err := cases.FromEnvironment()
	if err != nil {
		f.Fatal(err)
	}
	if dice != nil {
		if found := t.checkGames([][]int{dice}, 0, t.everything); found != nil {
			f.Fatal(t.explain(*found))
		}
	}
}

// coordinate runs in the process that starts the engine's workers. Unlike them,
// it has no ten-second limit, so the explaining is done here.
func coordinate(f *testing.F, t target, seeds [][]int) {
	f.Helper()
	replayVariable(f, t)
	corpus := filepath.Join("testdata", "fuzz", f.Name())
	saved := filesIn(corpus)
	quotas, found := t.calibrate(seeds)
	for i := 0; i < len(saved) && found == nil; i++ {
		if data, err := readCorpus(saved[i]); err == nil { // the engine reports a file that it cannot read
			found = t.check(data, t.everything)
		}
	}
	if found != nil {
		f.Fatal(t.explain(*found))
	}

	h := handover{Quotas: quotas, FailureFile: filepath.Join(f.TempDir(), "failure")}
	f.Setenv(handoverVariable, h.encode())
	f.Fuzz(func(*testing.T, []byte) {}) // only workers call it
	sent := h.receive()
	if !f.Failed() || sent == nil {
		return
	}
	// The failing game may be one that was derived from the bytes. Saving the
	// game itself makes the file mean the same to every reader.
	for _, path := range filesIn(corpus) {
		if !slices.Contains(saved, path) {
			if err := safefile.Write(path, cases.CorpusFile(sent.Dice)); err != nil {
				f.Error(err)
			}
		}
	}
	if r := t.solvers[sent.Solver].Run(sent.Dice); r.Failed() {
		f.Error(t.explain(finding{sent.Solver, r}))
	}
}

// work runs in a worker of the engine.
func work(f *testing.F, t target) {
	f.Helper()
	h, err := decodeHandover(os.Getenv(handoverVariable))
	if err != nil {
		f.Fatal(err)
	}
	t.useTable()
	hung := false
	f.Fuzz(func(test *testing.T, data []byte) {
		// The engine goes on to minimize after a failure, but a call that hangs is still
		// running. A long input is no better than a short one, and takes long to minimize.
		if hung || len(data) > t.longest+spareBytes {
			return
		}
		if found := t.check(data, h.share); found != nil {
			hung = found.Outcome == harness.TimedOut
			test.Fatal(errors.Join(errors.New(found.String()), h.send(*found)))
		}
	})
}

func filesIn(dir string) []string {
	files, _ := filepath.Glob(filepath.Join(dir, "*")) // the pattern is valid
	return files
}

func readCorpus(path string) ([]byte, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return cases.CorpusBytes(string(file))
}

func (t target) explain(found finding) *harness.Failure {
	search := harness.Search{Solver: t.solvers[found.solver], Shrink: true, Diagnose: true}
	return search.Explain(context.Background(), found.Result)
}

package fuzz

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/run/journal"
)

// journalsVariable tells the workers in which folder to keep their journals.
const journalsVariable = "YUTDIFF_FUZZ"

// subtestPattern matches what follows a target's name in one alternative of a pattern.
var subtestPattern = regexp.MustCompile(`/[^|]*`)

// mayBeFuzzed is false only for a target that -fuzz surely does not name.
func mayBeFuzzed(target string) bool {
	pattern := fresh.TestFlag("fuzz")
	isNamed, cannotTell := regexp.MatchString(subtestPattern.ReplaceAllString(pattern, ""), target)
	return pattern != "" && (isNamed || cannotTell != nil)
}

// coordinate runs under -fuzz, in the process that starts the fuzzer's workers. Unlike
// them, it has no ten-second limit, so the explaining is done here.
//
// If -fuzz names another target after all, the testing package gives this one its inputs in this process.
func coordinate(f *testing.F, r *replayer) {
	f.Helper()
	saved := readFolder(f.Name())
	for _, e := range r.solvers {
		if err := r.checkAll(e, nil, saved); err != nil {
			f.Fatal(err)
		}
	}

	if err := stopMinimizing(); err != nil {
		f.Fatal(err)
	}
	// The fuzzer forgets whatever happens after its time is up, so the journals have the last word.
	records, err := runWorkers(f, r)
	if err != nil {
		f.Error(err)
	}
	if r.inputs > 0 {
		r.conclude(f)
		return
	}
	if found := r.findIn(records, f.Failed()); found != nil {
		r.report(f, *found, saved, records)
		return
	}
	if f.Failed() {
		f.Log(`No solver was seen to fail. If Go says only "context deadline exceeded", that is a fault of Go's own: run the command again.`)
		return
	}
	countGames(f, r.target, records)
}

// runWorkers fuzzes, and returns the workers' journals. It removes their files at
// once, since explaining a failure may end this process before any clean-up.
func runWorkers(f *testing.F, r *replayer) ([]journal.Record, error) {
	f.Helper()
	journals, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		f.Fatal(err)
	}
	defer os.RemoveAll(journals)
	f.Setenv(journalsVariable, journals)
	f.Fuzz(r.runInput)
	return journal.ReadAll(journals)
}

// countGames says what was done, since Go's count of executions can be a thousandth of it.
func countGames(f *testing.F, t target, records []journal.Record) {
	f.Helper()
	for i, e := range t.solvers {
		games := 0
		for _, record := range records {
			if i < len(record.Answered) {
				games += record.Answered[i]
			}
		}
		fmt.Printf("fuzz: %s answered %s\n", e.Name, lang.Count("%d games", games))
		if games == 0 {
			f.Errorf("%s answered no game before the fuzzing ended: allow more with -fuzztime, or call it once before fuzz.Run to warm it up", e.Name)
		}
	}
}

// stopMinimizing keeps the fuzzer from minimizing, during which it tries no new game.
func stopMinimizing() error {
	const name = "test.fuzzminimizetime"
	if flag.Set(name, "0s") == nil {
		return nil
	}
	// Once the user has set this flag, it refuses zero. One run is the least that it takes.
	return flag.Set(name, "1x")
}

// report saves and shows the failure before it explains it, since explaining
// calls the solver in this process, which that may end.
func (t target) report(f *testing.F, found finding, saved folder, records []journal.Record) {
	f.Helper()
	path, err := saved.claim(found.Result.Dice, records)
	if err == nil {
		err = save(path, [][]int{found.Result.Dice})
	}
	fmt.Printf("fuzz: explaining %v\n", found.Result)

	failure, report := t.explain(found, filepath.Base(path))
	if err == nil {
		err = save(path, append(slices.Clone(failure.Earlier), failure.Result.Dice))
	}
	f.Error(report)
	if err != nil {
		f.Error(err)
		return
	}
	f.Log("saved as", path)
}

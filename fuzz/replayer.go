package fuzz

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// A replayer runs the seeds and the saved corpus in this process, as plain go test does.
type replayer struct {
	target
	first         [][]int // the games of YUTDIFF_DICE
	begun, failed map[*entrant]bool
	inputs        int // how many the testing package has given it
}

// runInput is the function of f.Fuzz.
func (r *replayer) runInput(input *testing.T, data []byte) {
	r.inputs++
	file := filepath.Join(corpusDir(r.name), path.Base(input.Name()))
	for _, e := range r.solvers {
		input.Run(e.subtest, func(t *testing.T) {
			if r.failed[e] {
				t.Skip("an earlier input has failed")
			}
			e.search.Deadline, _ = t.Deadline()
			if err := r.check(e, r.gamesOf(e, data), file); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// conclude does not let a target pass that has played no game.
func (r *replayer) conclude(f *testing.F) {
	f.Helper()
	// In -run FuzzSolve/faster, the testing package takes "faster" for an input, and finds none.
	if _, subtests, _ := strings.Cut(fresh.TestFlag("run"), "/"); r.inputs == 0 && subtests != "" {
		for _, e := range r.solvers {
			if isNamed, _ := regexp.MatchString(subtests, e.subtest); !isNamed { // a part of a pattern may be no pattern
				continue
			}
			if err := r.checkAll(e, e.seeds(), readFolder(r.name)); err != nil {
				f.Error(err)
			}
		}
	}
	if len(r.begun) == 0 {
		f.Skipf("no game was played, since -run and -skip leave none: the subtests are named %s/INPUT/SOLVER", r.name)
	}
	if f.Failed() { // a count would leave out the game that failed, and those that explained it
		return
	}
	for _, e := range r.solvers {
		f.Log(e.Name, "answered", lang.Count("%d games", e.search.Passed()))
	}
}

// checkAll runs some games, and then every file of the corpus.
func (r *replayer) checkAll(e *entrant, games [][]int, saved folder) error {
	if err := r.check(e, games, ""); err != nil {
		return err
	}
	for _, file := range slices.Sorted(maps.Keys(saved.contents)) {
		data, err := corpus.Bytes(saved.contents[file])
		if err != nil {
			continue // the testing package reports it
		}
		if err := r.check(e, r.gamesOf(e, data), file); err != nil {
			return err
		}
	}
	return nil
}

// check runs some games, which may come from a corpus file, and explains the first failure.
func (r *replayer) check(e *entrant, games [][]int, file string) error {
	if !r.begun[e] {
		r.begun[e] = true
		if err := r.check(e, r.first, ""); err != nil {
			return err
		}
	}
	seen, err := e.search.FirstFailure(context.Background(), games)
	if seen == nil {
		return err
	}
	r.failed[e] = true
	_, report := r.explain(finding{Sighting: *seen, solver: e}, "")
	if n := len(seen.Result.Dice); file != "" && !e.Declared().Has(n) {
		report += fmt.Sprintf("\nThis game of %s is saved in %s. If %s is for ten dice only, delete that file or set MinDice: 10, MaxDice: 10.", lang.Count("%d dice", n), file, e.Name)
	}
	return errors.New(report)
}

// gamesOf returns the games that a seed or a corpus file holds for a solver.
func (t target) gamesOf(e *entrant, data []byte) [][]int {
	if named := cases.NamedIn(data); named != nil {
		// A game of another length may have been saved for another solver of the target.
		return slices.DeleteFunc(named, func(dice []int) bool {
			declaresIt := func(other *entrant) bool { return other.Declared().Has(len(dice)) }
			return !declaresIt(e) && slices.ContainsFunc(t.solvers, declaresIt)
		})
	}
	if e.isTenDice() {
		return e.games(data, savedGames)
	}
	return e.games(data, 1)
}

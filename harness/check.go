// Package harness cross-checks solvers of dice yut-nori (Baekjoon 17825).
//
// To test a solver of your own, call [TestSolver]. To compare several on games
// of your choice, wrap each in a [Solver] and call [Check], which returns a
// small counterexample as an error, or [CrossCheck], which returns what each did.
//
// Every answer is judged by the package's own arbiter, so solvers that agree on
// a wrong answer still fail.
package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// CrossCheck runs each solver on the dice, one after another, and reproduces
// any failure. It returns an error only for invalid dice, or if no solver
// takes the game, since then nothing was checked.
func CrossCheck(dice []int, solvers ...Solver) ([]Result, error) {
	if err := game.CheckDice(dice); err != nil {
		return nil, err
	}
	games, wants := [][]int{dice}, []int{game.True.Answer(dice)}
	results := make([]Result, len(solvers))
	for i, s := range solvers {
		if results[i] = s.RunAll(context.Background(), games, wants)[0]; results[i].Failed() {
			results[i] = s.Reproduce(results[i])
		}
	}
	if slices.ContainsFunc(results, func(r Result) bool { return r.Outcome != Skipped }) {
		return results, nil
	}
	var reasons strings.Builder
	for _, r := range results {
		fmt.Fprintf(&reasons, "; %s: %v", r.Solver, r.Err)
	}
	return nil, fmt.Errorf("no solver takes a game of %d dice%s", len(dice), &reasons)
}

// Check is CrossCheck for tests. It returns nil if every solver that takes the
// game is right, and otherwise a shrunk [*Failure] for each that is not, joined.
//
// If the environment variable YUTDIFF_DICE holds a game that one of the solvers
// takes, that game is run in place of dice.
func Check(dice []int, solvers ...Solver) error {
	replayed, err := cases.FromEnvironment()
	if err != nil {
		return err
	}
	if replayed != nil && slices.ContainsFunc(solvers, func(s Solver) bool { return s.declines(len(replayed)) == nil }) {
		dice = replayed
	}
	results, err := CrossCheck(dice, solvers...)
	if err != nil {
		return err
	}
	var failures []error
	for i, r := range results {
		if r.Failed() {
			search := Search{Solver: solvers[i], Shrink: true}
			failures = append(failures, search.Explain(context.Background(), r))
		}
	}
	return errors.Join(failures...)
}

// TestSolver tests a function that answers ten-dice games. It runs the whole
// suite, which exposes every harmful fault of the catalogue, and returns the
// first failure as a [*Failure], diagnosed and shrunk within ten dice. solve is
// called from one goroutine at a time, so it may use global variables.
//
// Typical usage inside a test is:
//
//	if err := harness.TestSolver(solve); err != nil {
//		t.Fatal(err)
//	}
//
// If the environment variable YUTDIFF_DICE holds ten dice, they take the place of the suite.
func TestSolver(solve func(dice []int) int) error {
	games := suite.Games()
	replayed, err := cases.FromEnvironment()
	if err != nil {
		return err
	}
	if len(replayed) == game.InputDice {
		games = [][]int{replayed}
	}
	search := Search{Shrink: true, Diagnose: true, Solver: Solver{
		Name: "solve", MinDice: game.InputDice, MaxDice: game.InputDice,
		Solve: func(dice []int) (int, error) { return solve(dice), nil },
	}}
	results := search.Find(context.Background(), games)
	if last := results[len(results)-1]; last.Failed() {
		return search.Explain(context.Background(), last)
	}
	return nil
}

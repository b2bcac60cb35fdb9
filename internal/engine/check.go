package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// CrossCheck runs each solver on the dice, one after another, and reproduces
// any failure. It returns an error only for invalid dice, or if no solver
// takes the game, since then nothing was checked.
func CrossCheck(dice []int, solvers ...Solver) ([]Result, error) {
	if err := checkable(dice, solvers); err != nil {
		return nil, err
	}
	games, wants := [][]int{dice}, []int{game.True.Answer(dice)}
	results := make([]Result, len(solvers))
	for i, s := range solvers {
		results[i] = s.RunAll(context.Background(), games, wants)[0]
		if results[i].Failed() {
			results[i] = s.Reproduce(results[i])
		}
	}
	return results, nil
}

func checkable(dice []int, solvers []Solver) error {
	if err := game.CheckDice(dice); err != nil {
		return err
	}
	var reasons strings.Builder
	for _, s := range solvers {
		reason := s.declines(len(dice))
		if reason == nil {
			return nil
		}
		fmt.Fprintf(&reasons, "; %s: %v", s.Name, reason)
	}
	return fmt.Errorf("no solver takes a game of %d dice%s", len(dice), &reasons)
}

// Check is CrossCheck for tests. It returns nil if every solver that takes the
// game is right, and otherwise a shrunk [*Failure] for each that is not, joined.
//
// If the environment variable YUTDIFF_DICE holds games, those are run first.
func Check(dice []int, solvers ...Solver) error {
	site := fresh.CallSite()
	if fresh.IsChild() {
		for i, s := range solvers {
			fresh.Serve(fmt.Sprint(site, i), s.Solve, s.Timeout)
		}
		return nil
	}
	var callers []caller
	for i := range solvers {
		callers = append(callers, callerAt(fmt.Sprint(site, i)))
	}
	if err := checkable(dice, solvers); err != nil {
		return err
	}
	var failures []error
	for i, s := range solvers {
		search := Search{Solver: s, Shrink: true}
		failures = append(failures, search.test(callers[i], [][]int{dice}))
	}
	return errors.Join(failures...)
}

// TestSolver tests a function that answers ten-dice games. It runs the whole
// suite, which exposes every harmful fault of the catalogue and most unsound
// pruning, and returns the first failure as a [*Failure], diagnosed and shrunk
// within ten dice. solve is called from one goroutine at a time, so it may use
// global variables.
//
// Typical usage inside a test is:
//
//	if err := harness.TestSolver(solve); err != nil {
//		t.Fatal(err)
//	}
//
// If the environment variable YUTDIFF_DICE holds games, those are run first.
func TestSolver(solve func(dice []int) int) error {
	s := tenDiceSolver(solve)
	site := fresh.CallSite()
	if fresh.IsChild() {
		fresh.Serve(site, s.Solve, s.Timeout)
		return nil
	}
	search := Search{Solver: s, Shrink: true, Diagnose: true, cheap: true}
	return search.test(callerAt(site), suite.Games())
}

func tenDiceSolver(solve func(dice []int) int) Solver {
	return Solver{
		Name: "solve", MinDice: game.InputDice, MaxDice: game.InputDice,
		Solve: func(dice []int) (int, error) { return solve(dice), nil },
	}
}

// test runs the games of YUTDIFF_DICE and then the games given, and explains the
// first failure. A replay only adds games, so a forgotten one can hide nothing.
func (s *Search) test(from caller, games [][]int) error {
	replayed, err := cases.FromEnvironment()
	if err != nil {
		return err
	}
	failed, found := s.firstFailure(context.Background(), slices.Concat(replayed, games))
	if !found {
		return nil
	}
	return s.Explain(from.inContext(context.Background()), failed)
}

// A caller is one call of this package by a test, as a fresh process can find it again.
type caller struct {
	site  string
	visit int
}

func callerAt(site string) caller { return caller{site: site, visit: fresh.Visit(site)} }

// inContext gives ctx the caller's test as its origin. It must be called on the caller's goroutine.
func (c caller) inContext(ctx context.Context) context.Context {
	return fresh.NewContext(ctx, fresh.CurrentTest().Origin(c.site, c.visit))
}

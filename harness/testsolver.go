package harness

import (
	"fmt"
	"os"
	"slices"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/suite"
)

const diceVariable = "YUTDIFF_DICE"

// TestSolver tests a function that answers ten-dice games. It runs the whole
// suite, which exposes every harmful fault of the catalogue, and returns the
// first failure as a [*Failure], shrunk within ten dice. solve is called from
// one goroutine at a time, so it may use global variables.
//
// Typical usage inside a test is:
//
//	if err := harness.TestSolver(solve); err != nil {
//		t.Fatal(err)
//	}
//
// If the environment variable YUTDIFF_DICE holds a game, only that game is run.
func TestSolver(solve func(dice []int) int) error {
	s := Solver{
		Name:    "solve",
		Solve:   func(dice []int) (int, error) { return solve(dice), nil },
		MinDice: game.InputDice,
		MaxDice: game.InputDice,
	}
	games := suite.Cases()
	if line := os.Getenv(diceVariable); line != "" {
		only, err := cases.ParseLine(line)
		if err != nil {
			return fmt.Errorf("%s: %w", diceVariable, err)
		}
		games = []cases.Case{only}
	}
	for _, c := range games {
		// A copy, because the dice end up in the Failure.
		if err := Check(slices.Clone(c.Dice), s); err != nil {
			return err
		}
	}
	return nil
}

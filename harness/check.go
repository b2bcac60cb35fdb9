package harness

import (
	"errors"

	"github.com/yutdiff/yutdiff/internal/engine"
)

// CrossCheck runs each solver on the dice, one after another, and reproduces
// any failure. It returns an error only for invalid dice, or if no solver
// takes the game, since then nothing was checked.
func CrossCheck(dice []int, solvers ...Solver) ([]Result, error) {
	results, err := engine.CrossCheck(dice, innerSolvers(solvers)...)
	return resultsOf(results), err
}

// Check is CrossCheck with a verdict. It returns nil if every solver that takes the
// game is right, and otherwise a shrunk [*Failure] for each that is not, joined.
// Like [TestSolver], it makes all its calls in this process.
//
// If the environment variable YUTDIFF_DICE holds games, those are run first.
func Check(dice []int, solvers ...Solver) error {
	inner := innerSolvers(solvers)
	if err := engine.Checkable(dice, inner); err != nil {
		return err
	}
	var failures []error
	for _, s := range inner {
		failures = append(failures, public(engine.Check(s, dice)))
	}
	return errors.Join(failures...)
}

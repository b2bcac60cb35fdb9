package harness

import (
	"context"
	"time"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
)

// ErrTimeout is the error of a solver that took too long. A Solve that keeps
// its own time may return an error that wraps it.
var ErrTimeout = engine.ErrTimeout

// A Solver is anything that answers games. Only Name and Solve are required.
type Solver struct {
	Name string

	// Solve returns the highest score of a play that uses every die, or 0 if
	// there is none. The harness gives it a copy of the dice, which it may change.
	Solve func(dice []int) (int, error)

	// The solver is skipped on games outside these lengths. Zero is no limit.
	MinDice, MaxDice int

	// Timeout limits one call of Solve: ten seconds if zero, no limit if
	// negative. Go cannot stop a call that overruns, so it is left running.
	Timeout time.Duration

	// Replay returns a command that runs the solver on the dice. If it is nil, or
	// if a failure takes several games, the failure ends with a go test command
	// that sets YUTDIFF_DICE. Every test, proof, fuzz target and benchmark tries
	// the games of that variable before its own.
	Replay func(dice []int) string
}

// Run calls the solver once and judges its answer against the arbiter's. It
// survives a panic or a hang. Invalid dice give Errored without a call.
func (s Solver) Run(dice []int) Result { return resultOf(engine.Solver(s).Run(dice)) }

// RunAll is Run for many games. If they are valid and their answers are known,
// give those as wants, and it adds almost nothing to the cost of a fast solver.
// Games past the end of wants are judged by the arbiter.
//
// The games run one at a time, in order. There are fewer results than games if
// ctx is done, or if a call overruns Timeout, since that call is still running.
func (s Solver) RunAll(ctx context.Context, games [][]int, wants []int) []Result {
	return resultsOf(engine.Solver(s).RunAll(ctx, games, wants))
}

// Reproduce runs the game of a failed result again. It returns that result if
// the solver fails the same way each time, and makes it Flaky otherwise. A
// time-out is returned as it is, since that call may still be running.
func (s Solver) Reproduce(first Result) Result {
	return resultOf(engine.Solver(s).Reproduce(first.inner()))
}

func innerSolvers(solvers []Solver) []engine.Solver {
	inner := make([]engine.Solver, len(solvers))
	for i, s := range solvers {
		inner[i] = engine.Solver(s)
	}
	return inner
}

// tenDiceSolver is the solver of a bare function.
func tenDiceSolver(solve func(dice []int) int) engine.Solver {
	return engine.Solver{
		Name: "solve", MinDice: game.InputDice, MaxDice: game.InputDice,
		Solve: func(dice []int) (int, error) { return solve(dice), nil },
	}
}

package harness

import (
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
	//
	// Where games are drawn for it, or a failure is shrunk, a zero stands for ten dice,
	// unless the other limit rules ten dice out. So MinDice: 1 asks for 1 to 10 dice,
	// MaxDice: 16 for 10 to 16, and MinDice: 13 for 13 or more.
	MinDice, MaxDice int

	// Timeout limits one call of Solve: ten seconds if zero, no limit if
	// negative. Go cannot stop a call that overruns, so it is left running.
	Timeout time.Duration

	// Replay returns a command that runs the solver on the dice. If it is nil, or
	// if a failure takes several games, a test's failure ends with a go test command
	// that sets YUTDIFF_DICE. Every test, proof, fuzz target and benchmark tries
	// the games of that variable before its own.
	Replay func(dice []int) string
}

// Run calls the solver once and judges its answer against the arbiter's. It
// survives a panic or a hang. Invalid dice give Errored without a call.
func (s Solver) Run(dice []int) Result { return resultOf(engine.Solver(s).Run(dice)) }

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

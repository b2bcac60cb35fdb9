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

	// MinDice and MaxDice do two things.
	//
	// A game that you pass, as to Run or Check, is skipped if it is outside a limit
	// that is set. A limit of zero skips nothing.
	//
	// They also declare the lengths that the harness may choose by itself, as it draws games
	// or shrinks a failure. With neither set, that is ten dice. MinDice: 1 declares 1 to 10
	// dice, MaxDice: 16 declares 10 to 16, MaxDice: 6 declares 1 to 6, and MinDice: 13 declares 13 or more.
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

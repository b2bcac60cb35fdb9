package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

const defaultTimeout = 10 * time.Second

// ErrTimeout is the error of a solver that took too long. A Solve that keeps
// its own time may return an error that wraps it.
var ErrTimeout = errors.New("no answer in time")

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

	// Replay returns a command that runs the solver on the dice. If it is nil,
	// failures end with a go test command that sets YUTDIFF_DICE, which Check,
	// TestSolver and fuzz.Run obey.
	Replay func(dice []int) string
}

// Run calls the solver once and judges its answer against the arbiter's. It
// survives a panic or a hang. Invalid dice give Errored without a call.
func (s Solver) Run(dice []int) Result {
	if err := game.CheckDice(dice); err != nil {
		return Result{Solver: s.Name, Dice: dice, Outcome: Errored, Err: err}
	}
	return s.RunAll(context.Background(), [][]int{dice}, []int{game.True.Answer(dice)})[0]
}

// Reproduce runs the game of a failed result again. It returns that result if
// the solver fails the same way each time, and makes it Flaky otherwise. A
// time-out is returned as it is, since that call may still be running.
func (s Solver) Reproduce(first Result) Result {
	first.reproduced = first.Outcome == Flaky
	return (&Search{Solver: s}).reproduce(context.Background(), first)
}

func (s Solver) timeout() time.Duration { return cmp.Or(s.Timeout, defaultTimeout) }

func (s Solver) declines(n int) error {
	switch {
	case s.MaxDice > 0 && n > s.MaxDice && s.MinDice == 0:
		return lang.Error(lang.Say("too slow past %v", lang.Say("%d dice", s.MaxDice)))
	case s.MaxDice > 0 && n > s.MaxDice:
		return fmt.Errorf("takes at most %s", text.Count(s.MaxDice, "die"))
	case n < s.MinDice:
		return fmt.Errorf("takes at least %s", text.Count(s.MinDice, "die"))
	}
	return nil
}

package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// ErrTimeout is the error of a solver that took too long. A Solve that keeps
// its own time may return an error that wraps it.
var ErrTimeout = call.ErrTimeout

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
	// that sets YUTDIFF_DICE. Check, TestSolver, Prove, Sweep, fuzz.Run and
	// bench.Run try the games of that variable before their own.
	Replay func(dice []int) string
}

// Run calls the solver once and judges its answer against the arbiter's. It
// survives a panic or a hang. Invalid dice give Errored without a call.
func (s Solver) Run(dice []int) Result {
	return s.RunAll(context.Background(), [][]int{dice}, nil)[0]
}

// RunAll is Run for many games. If they are valid and their answers are known,
// give those as wants, and it adds almost nothing to the cost of a fast solver.
// Games past the end of wants are judged by the arbiter.
//
// The games run one at a time, in order. There are fewer results than games if
// ctx is done, or if a call overruns Timeout, since that call is still running.
func (s Solver) RunAll(ctx context.Context, games [][]int, wants []int) []Result {
	results := make([]Result, len(games))
	taken := make([][]int, 0, len(games))
	for i, dice := range games {
		r := &results[i]
		r.Solver, r.Dice = s.Name, dice
		if i < len(wants) {
			r.Want = wants[i]
		} else if err := game.CheckDice(dice); err != nil {
			r.Outcome, r.Err = Errored, err
			continue
		} else {
			r.Want = game.True.Answer(dice)
		}
		if err := s.declines(len(dice)); err != nil {
			r.Outcome, r.Err = Skipped, err
			continue
		}
		taken = append(taken, dice)
	}

	replies := call.Each(ctx, s.Solve, s.Timeout, taken)
	for i := range results {
		r := &results[i]
		if r.Outcome != "" {
			continue
		}
		if len(replies) == 0 {
			return results[:i]
		}
		r.judge(replies[0])
		replies = replies[1:]
		if r.stillRunning() {
			return results[:i+1]
		}
	}
	return results
}

// Reproduce runs the game of a failed result again. It returns that result if
// the solver fails the same way each time, and makes it Flaky otherwise. A
// time-out is returned as it is, since that call may still be running.
func (s Solver) Reproduce(first Result) Result {
	first.reproduced = false
	search := Search{Solver: s}
	return search.reproduce(context.Background(), first)
}

// declines returns why the solver does not take a game of n dice, or nil if it does.
func (s Solver) declines(n int) error {
	tooLong := s.MaxDice > 0 && n > s.MaxDice
	switch {
	case tooLong && s.MinDice == 0:
		return lang.Error(lang.Say("too slow past %v", lang.Say("%d dice", s.MaxDice)))
	case tooLong:
		return fmt.Errorf("takes at most %s", lang.Count("%d dice", s.MaxDice))
	case n < s.MinDice:
		return fmt.Errorf("takes at least %s", lang.Count("%d dice", s.MinDice))
	}
	return nil
}

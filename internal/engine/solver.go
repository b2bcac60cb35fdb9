package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// ErrTimeout is the error of a solver that took too long.
var ErrTimeout = call.ErrTimeout

// A Solver has the fields of harness.Solver, so that each converts to the other.
type Solver struct {
	Name             string
	Solve            call.Func
	MinDice, MaxDice int
	Timeout          time.Duration
	Replay           func(dice []int) string
}

// Run calls the solver once and judges its answer against the arbiter's. It
// survives a panic or a hang. Invalid dice give Errored without a call.
func (s Solver) Run(dice []int) Result {
	return s.RunAll(context.Background(), [][]int{dice}, nil)[0]
}

// RunAll is Run for many games, in order. wants holds the answers that are known.
// There are fewer results than games if ctx is done, or if a call overruns.
func (s Solver) RunAll(ctx context.Context, games [][]int, wants []int) []Result {
	return s.runBy(games, wants, func(taken [][]int, _ []int) []call.Reply {
		return call.Each(ctx, s.Solve, s.Timeout, taken)
	})
}

// runUntilWrong is RunAll up to the first call that fails.
func (s Solver) runUntilWrong(ctx context.Context, games [][]int) []Result {
	return s.runBy(games, nil, func(taken [][]int, answers []int) []call.Reply {
		return call.UntilWrong(ctx, s.Solve, s.Timeout, taken, answers)
	})
}

// runBy gives makeCalls the games that the solver takes, with their answers, and judges its replies.
func (s Solver) runBy(games [][]int, wants []int, makeCalls func(taken [][]int, answers []int) []call.Reply) []Result {
	results := make([]Result, len(games))
	taken, answers := make([][]int, 0, len(games)), make([]int, 0, len(games))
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
		if err := s.Declines(len(dice)); err != nil {
			r.Outcome, r.Err = Skipped, err
			continue
		}
		taken, answers = append(taken, dice), append(answers, r.Want)
	}

	replies := makeCalls(taken, answers)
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

// Declines returns why the solver does not take a game of n dice, or nil if it does.
func (s Solver) Declines(n int) error {
	switch {
	case s.MaxDice > 0 && n > s.MaxDice:
		return lang.Error(lang.Say("takes at most %v", lang.Say("%d dice", s.MaxDice)))
	case n < s.MinDice:
		return fmt.Errorf("takes at least %s", lang.Count("%d dice", s.MinDice))
	}
	return nil
}

// Judge returns the result of a call that was made elsewhere.
func (s Solver) Judge(dice []int, reply call.Reply) Result {
	r := Result{Solver: s.Name, Dice: dice, Want: game.True.Answer(dice)}
	r.judge(reply)
	return r
}

package sweep

import (
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// sampleTime is about how long a sweep looks at saved work before it trusts it.
const sampleTime = 1500 * time.Millisecond

// sample runs some of the inputs that a state counts as checked, and refuses the
// state if the answers are no longer the same. No list of a program's files is
// complete, so only the program itself can say that it has not changed.
func (s Sweep) sample(ctx context.Context, state *State) error {
	right := state.Checked // how many of the first inputs are known to have been right
	if d := state.Simplest; d != nil {
		if len(d.Earlier) > 0 || d.Flaky != "" || d.WholeRun {
			return nil // other runs may differ by nature, and the verdict is no pass
		}
		right = min(right, int(game.InputOf(d.Dice)-s.Shard.First()))
		if err := s.repeatDifference(ctx, state); err != nil {
			return err
		}
	}

	inputs, stop := iter.Pull(sampleOrder(s.Shard.First(), right))
	defer stop()
	began, size := time.Now(), 2
	for time.Since(began) < sampleTime {
		games := take(inputs, size)
		if len(games) == 0 {
			break
		}
		now, err := s.Replay(ctx, games)
		if err != nil {
			return err
		}
		if d := now.Simplest; d != nil {
			return s.refuse(d.Dice, strconv.Itoa(d.Want), d.Got)
		}
		state.Sampled += now.Checked
		elapsed := time.Since(began)
		fitting := float64(state.Sampled) * float64(sampleTime-elapsed) / float64(elapsed+1)
		size = max(min(batchGrowth*size, int(fitting), largestBatch), 2)
	}
	return nil
}

// repeatDifference checks that the simplest wrong answer is still given. A hang would take too long.
func (s Sweep) repeatDifference(ctx context.Context, state *State) error {
	saved := state.Simplest
	if _, err := strconv.Atoi(saved.Got); err != nil {
		return nil //nolint:nilerr // it was no answer
	}
	now, err := s.Replay(ctx, [][]int{saved.Dice})
	if err != nil {
		return err
	}
	state.Sampled++
	got := strconv.Itoa(saved.Want)
	if now.Simplest != nil {
		got = now.Simplest.Got
	}
	if got != saved.Got {
		return s.refuse(saved.Dice, saved.Got, got)
	}
	return nil
}

func (s Sweep) refuse(dice []int, then, now string) error {
	return fmt.Errorf("%s is not about the program that is there now: on %s it gave %s, and now gives %s; begin again in another folder",
		filepath.Join(s.Dir, fileName(s.Shard)), cases.Format(dice), then, now)
}

// sampleOrder yields n inputs from first on: those of the suite, which catch most, and then the rest, far apart.
func sampleOrder(first game.Input, n int) iter.Seq[game.Input] {
	return func(yield func(game.Input) bool) {
		if n == 0 {
			return
		}
		inSuite := map[game.Input]bool{}
		for _, in := range suite.Inputs() {
			inSuite[in] = true
			if first <= in && in < first+game.Input(n) && !yield(in) {
				return
			}
		}
		order := game.Spread(n)
		for position := range n {
			if in := first + game.Input(order(position)); !inSuite[in] && !yield(in) {
				return
			}
		}
	}
}

func take(next func() (game.Input, bool), n int) (games [][]int) {
	for range n {
		in, more := next()
		if !more {
			break
		}
		games = append(games, in.Dice())
	}
	return games
}

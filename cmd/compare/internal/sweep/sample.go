package sweep

import (
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// sampleTime is about how long a sweep looks at saved work before it trusts it.
const sampleTime = 1500 * time.Millisecond

// sample runs some of the inputs that a state counts as right, to see whether one is
// wrong now. A program may depend on more than its build, such as a file that it reads.
func (s Sweep) sample(ctx context.Context, state *State) error {
	var games [][]int
	began, size := time.Now(), call.FirstBatch
	for in := range sampleOrder(s.Shard.First(), state.Checked) {
		games = append(games, in.Dice())
		if len(games) < min(size, state.Checked-state.Sampled) {
			continue
		}
		now, err := s.Replay(ctx, games)
		if err != nil {
			return err
		}
		if now.Failed() {
			return s.takeInFailedSample(ctx, state, games, now.Simplest)
		}
		state.Sampled += now.Checked
		elapsed := time.Since(began)
		if elapsed >= sampleTime {
			break
		}
		games, size = nil, min(call.NextBatch(state.Sampled, elapsed, sampleTime-elapsed), largestBatch)
	}
	return nil
}

// takeInFailedSample refuses the state if the games fail again, as they then will in every later run.
// Otherwise the failure goes into the state, since a later run might pass.
func (s Sweep) takeInFailedSample(ctx context.Context, state *State, games [][]int, d *Difference) error {
	again, err := s.Replay(ctx, games)
	if again.Failed() && slices.Equal(again.Simplest.Dice, d.Dice) {
		return fmt.Errorf("%s is not about the program that is there now: on %s it gave %d, and now gives %s; begin again in another folder",
			filepath.Join(s.Dir, fileName(s.Shard)), cases.Format(d.Dice), d.Want, d.Got)
	}
	if err != nil {
		return err
	}
	d.Flaky = "it failed as saved work was sampled, and not when that was repeated"
	state.Simplest, state.FirstFailure = d, FirstFailure{RightBefore: state.Checked, FailedCode: s.Build.Code}
	return s.save(ctx, *state, true)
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

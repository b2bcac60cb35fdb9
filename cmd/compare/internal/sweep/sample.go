package sweep

import (
	"context"
	"iter"
	"time"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/history"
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
		results, err := s.runInOrder(ctx, games)
		for i, r := range results {
			if r.Failed() {
				return s.saveFailedSample(ctx, state, engine.Sighting{Result: r, Past: history.Of(games[:i])})
			}
		}
		if err != nil {
			return err
		}
		state.Sampled += len(results)
		elapsed := time.Since(began)
		if elapsed >= sampleTime {
			break
		}
		games, size = nil, min(call.NextBatch(state.Sampled, elapsed, sampleTime-elapsed), largestBatch)
	}
	return nil
}

// saveFailedSample saves the failure before it traces it too, since a later run might pass.
func (s Sweep) saveFailedSample(ctx context.Context, state *State, seen engine.Sighting) error {
	state.Simplest = s.differenceOf(engine.Unexplained(seen.Result))
	if err := s.save(ctx, *state, true); err != nil {
		return err
	}
	search := engine.Search{Solver: s.Solver}
	state.Simplest = s.differenceOf(search.Explain(ctx, seen, s.Origin))
	state.Simplest.Notes = append(state.Simplest.Notes, "It failed as saved work was run again, so the inputs from saved state may hold more failures.")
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

package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// slowestShown is how many inputs Sweep.Slowest returns.
const slowestShown = 3

type timedInput struct {
	input   game.Input
	elapsed time.Duration
}

// slowInputs keeps the calls that took longest. The system had merely interrupted most
// of those, so it keeps thousands, to be sure of having the inputs that are really slow.
type slowInputs struct {
	candidates []timedInput
	wanted     int
	threshold  time.Duration // no quicker call can be among those wanted
}

func newSlowInputs(inputs int) slowInputs {
	return slowInputs{wanted: max(inputs/200, 2*slowestShown)}
}

func (s *slowInputs) add(timed []timedInput) {
	s.candidates = append(s.candidates, timed...)
	if len(s.candidates) > 2*s.wanted {
		s.keep(s.wanted)
		s.threshold = s.candidates[s.wanted-1].elapsed
	}
}

// keep drops all but the n slowest, and sorts those slowest first.
func (s *slowInputs) keep(n int) {
	slices.SortFunc(s.candidates, func(a, b timedInput) int { return cmp.Compare(b.elapsed, a.elapsed) })
	s.candidates = s.candidates[:min(n, len(s.candidates))]
}

// timeAgain settles which inputs are the slowest, in passes over ever fewer of
// them. Its calls are judged like all others.
func (w *sweeper) timeAgain(ctx context.Context) (*Sighting, error) {
	calling, giveUp := outlasting(ctx)
	defer giveUp()
	slow := &w.slow
	for _, share := range []int{1, 10, 100} {
		slow.keep(max(slow.wanted/share, 2*slowestShown))
		for some := range slices.Chunk(slow.candidates, longestTask) {
			if ctx.Err() != nil {
				return nil, nil // every input has been checked, and only the times are lost
			}
			if seen, err := w.timeOnce(calling, some); seen != nil || err != nil {
				return seen, err
			}
		}
	}
	slow.keep(slowestShown)
	for _, c := range slow.candidates {
		answer := int(w.table[c.input])
		w.slowest = append(w.slowest, Result{Solver: w.Solver.Name, Dice: c.input.Dice(), Outcome: Right, Answer: answer, Want: answer, Elapsed: c.elapsed})
	}
	return nil, nil
}

// timeOnce lowers the time of each input that is quicker now.
func (w *sweeper) timeOnce(ctx context.Context, timed []timedInput) (*Sighting, error) {
	inputs := make([]game.Input, len(timed))
	for i, t := range timed {
		inputs[i] = t.input
	}
	replies := call.Impatiently(ctx, w.Solver.Solve, w.Solver.Timeout, game.GamesOf(inputs))
	for i, reply := range replies {
		dice := inputs[i].Dice()
		if errors.Is(reply.Err, call.ErrNotRun) {
			return nil, reply.Err
		}
		if !reply.IsRight(int(w.table[inputs[i]])) {
			return &Sighting{Result: w.Solver.Judge(dice, reply), Past: w.search.history().Past(), Jobs: w.jobs}, nil
		}
		w.search.history().Add(dice)
		timed[i].elapsed = min(timed[i].elapsed, reply.Elapsed)
	}
	return nil, ctx.Err()
}

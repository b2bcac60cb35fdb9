package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// slowestShown is how many inputs Sweep.Slowest returns.
const slowestShown = 3

type timedInput struct {
	input   game.Input
	elapsed time.Duration
}

// slowInputs keeps the calls that took longest. Most of those were only
// interrupted, so it keeps thousands, lest they crowd out the ones that are slow.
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
func (w *sweeper) timeAgain(ctx context.Context) {
	slow := &w.slow
	for _, share := range []int{1, 10, 100} {
		slow.keep(max(slow.wanted/share, 2*slowestShown))
		for some := range slices.Chunk(slow.candidates, longestTask) {
			if !w.timeOnce(ctx, some) {
				return
			}
		}
	}
	slow.keep(slowestShown)
	for _, c := range slow.candidates {
		answer := int(w.table[c.input])
		w.slowest = append(w.slowest, Result{Solver: w.Solver.Name, Dice: c.input.Dice(), Outcome: Right, Answer: answer, Want: answer, Elapsed: c.elapsed})
	}
}

// timeOnce lowers the time of each input that is quicker now. It reports false if not all were right again.
func (w *sweeper) timeOnce(ctx context.Context, timed []timedInput) bool {
	games, wants := make([][]int, len(timed)), make([]int, len(timed))
	for i, t := range timed {
		games[i], wants[i] = t.input.Dice(), int(w.table[t.input])
	}
	results := w.Solver.RunAll(ctx, games, wants)
	for i, r := range results {
		if r.notRun() {
			return false
		}
		if r.Failed() {
			earlier := latest(slices.Concat(w.before, games[:i]), fresh.MostEarlier)
			w.fail(fresh.WithEarlier(ctx, earlier), r)
			return false
		}
		timed[i].elapsed = min(timed[i].elapsed, r.Elapsed)
	}
	return len(results) == len(timed)
}

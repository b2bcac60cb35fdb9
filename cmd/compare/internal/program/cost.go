package program

import (
	"context"
	"errors"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// A Cost is what a program takes for a game, start-up included.
type Cost struct {
	Time time.Duration
	Peak int64 // bytes, or 0 if that could not be read
}

// Measure returns the peak memory of a run on the first game, and the mean time
// of a run on each of the others. If a run fails, the error is a *engine.Failure.
// The cost is then still valid for a WA, but a run that crashed or was killed has none.
func (p *Program) Measure(ctx context.Context, games [][]int) (cost Cost, err error) {
	held := func(dice []int) setup {
		s := p.usual(dice)
		s.holdPeak = true
		return s
	}
	// The first run is held up at its end, so it is not timed. It also warms the caches.
	solver := p.solverWith(ctx, held, func(e exit) { cost.Peak = e.Peak })
	timed := p.solverWith(ctx, p.usual, func(e exit) { cost.Time += e.Elapsed / time.Duration(len(games)-1) })
	var wrong error
	for _, dice := range games {
		r := solver.Run(dice)
		solver = timed
		failure := engine.Unexplained(r)
		switch v := verdict.Of(r); {
		case errors.Is(r.Err, call.ErrNotRun):
			return Cost{}, errors.Join(wrong, r.Err)
		case v == verdict.WA && wrong == nil:
			wrong = failure
		case v != verdict.WA && v != verdict.AC:
			return Cost{}, failure
		}
	}
	return cost, wrong
}

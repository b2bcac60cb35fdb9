package program

import (
	"context"
	"errors"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A Cost is what a program takes for a game, start-up included.
type Cost struct {
	Time  time.Duration
	Peak  int64 // bytes, or 0 if that could not be read
	Wrong bool  // it answered one of the games wrongly
}

// Measure returns the mean time of a run on each game, and the peak memory on
// the first. A run that does not end by itself with status 0 has no time worth
// reporting, so it gives its *Failure.
func (p *Program) Measure(ctx context.Context, games [][]int) (cost Cost, err error) {
	run := func(dice []int, holdPeak bool) (exit, error) {
		s := p.usual(dice)
		s.holdPeak = holdPeak
		e, err := p.run(ctx, s)
		if err != nil {
			return e, err
		}
		answer, err := p.judge(e, dice)
		if failure, ok := errors.AsType[*Failure](err); ok && failure.Verdict != WA {
			return e, err
		}
		cost.Wrong = cost.Wrong || err != nil || answer != game.True.Answer(dice)
		return e, nil
	}
	// This run is held up at its end, so it is not timed. It also warms the caches.
	held, err := run(games[0], true)
	for i := 0; i < len(games) && err == nil; i++ {
		var e exit
		e, err = run(games[i], false)
		cost.Time += e.elapsed / time.Duration(len(games))
	}
	cost.Peak = held.peak
	return cost, err
}

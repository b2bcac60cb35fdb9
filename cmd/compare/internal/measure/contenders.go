package measure

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/timing"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// Solver measures a solver for the length of a turn on uniform games, going on
// each round from where it stopped.
func Solver(s engine.Solver, seed uint64, turn time.Duration) Contender {
	timer := &timing.Timer{Solver: s, Games: timing.Unrepeated(seed)}
	check := func(ctx context.Context) error { return timer.Check(ctx, nil) }
	measure := func(ctx context.Context) (Sample, error) {
		var (
			watch timing.Stopwatch
			games int
		)
		for batch := 1; watch.Elapsed < turn; batch = call.NextBatch(games, watch.Elapsed, turn-watch.Elapsed) {
			if err := timer.Time(ctx, batch, &watch); err != nil {
				return Sample{}, err
			}
			games += batch
		}
		return Sample{Games: games, Elapsed: watch.Elapsed}, nil
	}
	return Contender{Name: s.Name, Check: check, Measure: measure}
}

// Program measures whole runs of a program, start-up included. Each round has new
// games, and all programs get the same ones.
func Program(entry program.Entry, seed uint64) Contender {
	const timedGames = 3
	games := timing.Unrepeated(seed)
	check := func(ctx context.Context) error {
		if entry.Program == nil {
			return entry.Failure
		}
		search := engine.Search{Solver: entry.Program.Solver(ctx), Jobs: runtime.GOMAXPROCS(0)}
		for _, r := range search.Find(ctx, suite.Games()[:suite.NamedTier]) {
			if errors.Is(r.Err, call.ErrNotRun) {
				return r.Err
			}
			if r.Failed() {
				return engine.Unexplained(r)
			}
		}
		return ctx.Err()
	}
	measure := func(ctx context.Context) (Sample, error) {
		cost, err := entry.Program.Measure(ctx, games(1+timedGames))
		if cost == (program.Cost{}) {
			return Sample{}, err
		}
		return Sample{Games: timedGames, Elapsed: timedGames * cost.Time, Peak: cost.Peak}, err
	}
	return Contender{Name: entry.Source.Name(), Check: check, Measure: measure}
}

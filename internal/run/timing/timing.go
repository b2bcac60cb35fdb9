// Package timing times a solver that runs in this process, for bench.Run and
// compare bench alike.
//
// It works in batches. The games of a batch are made and copied, the clock
// starts, the solver answers them all, the clock stops, and every answer is judged.
package timing

import (
	"context"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/history"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// batchSize keeps a batch within the processor's cache, and its start a small part of its time.
const batchSize = 4096

// OutcomeAttribute is the key under which a Go benchmark that fails gives its outcome, for compare bench to read.
const OutcomeAttribute = "yutdiff-outcome"

// A Clock is started and stopped around the calls. A *testing.B is one.
type Clock interface {
	StartTimer()
	StopTimer()
}

// A Stopwatch is the simplest Clock.
type Stopwatch struct {
	Elapsed time.Duration
	began   time.Time
}

// StartTimer starts it.
func (s *Stopwatch) StartTimer() { s.began = time.Now() }

// StopTimer adds the time since it was started to Elapsed.
func (s *Stopwatch) StopTimer() { s.Elapsed += time.Since(s.began) }

// A Timer times one solver. An error of its methods is a *engine.Failure that
// has not been explained, or that of the context.
type Timer struct {
	Solver engine.Solver
	Games  Source

	// History, if set, is given the games that the solver answers rightly.
	History *history.History
	isQuick bool // the arbiter would take many times as long as the solver
}

// Check runs the solver on some games, and then on the suite's first.
func (t *Timer) Check(ctx context.Context, games [][]int) error {
	isDeclined := func(dice []int) bool { return t.Solver.Declines(len(dice)) != nil }
	games = slices.DeleteFunc(slices.Clone(games), isDeclined)
	games = append(games, suite.Games()[:suite.NamedTier]...)
	return t.run(ctx, games, new(Stopwatch))
}

// Time runs the next n games.
func (t *Timer) Time(ctx context.Context, n int, clock Clock) error {
	for ; n > 0; n -= batchSize {
		if err := t.run(ctx, t.Games(min(n, batchSize)), clock); err != nil {
			return err
		}
	}
	return nil
}

func (t *Timer) run(ctx context.Context, games [][]int, clock Clock) error {
	batch := call.NewBatch(games)
	// With this label, go tool pprof -tagfocus shows the solver without the judge.
	labelled := pprof.WithLabels(ctx, pprof.Labels("solver", t.Solver.Name))
	began := time.Now()
	clock.StartTimer()
	pprof.SetGoroutineLabels(labelled)
	replies := batch.Run(ctx, t.Solver.Solve, t.Solver.Timeout)
	pprof.SetGoroutineLabels(ctx)
	clock.StopTimer()
	if len(games) == batchSize && time.Since(began) < batchSize*time.Microsecond/2 {
		t.isQuick = true
	}

	wants := answersTo(games[:len(replies)], t.isQuick)
	for i, reply := range replies {
		if !reply.IsRight(wants[i]) {
			return engine.Unexplained(t.Solver.Judge(games[i], reply))
		}
		if t.History != nil {
			t.History.Add(games[i])
		}
	}
	return ctx.Err()
}

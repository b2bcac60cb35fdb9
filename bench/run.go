// Package bench gives any solver a Go benchmark:
//
//	func BenchmarkSolve(b *testing.B) { bench.Run(b, mine, impls.All()[0]) }
//
// Its own benchmarks measure the built-in solvers, and benchstat turns their
// output into statistics:
//
//	go test ./bench -run '^$' -bench '^BenchmarkSolve$' -count 10 > new.txt
//	go tool benchstat -row /impl -filter .unit:ns/op new.txt
package bench

import (
	"context"
	"errors"
	"os"
	"strconv"
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/run/history"
	"github.com/yutdiff/yutdiff/internal/run/timing"
	"github.com/yutdiff/yutdiff/internal/text"
)

// games serves every benchmark of the process, since two may share a cache.
var games = timing.Unrepeated(round())

func round() uint64 {
	n, _ := strconv.ParseUint(os.Getenv(fresh.RoundVariable), 10, 64) // outside compare bench, it is 0
	return n
}

// Run runs a sub-benchmark impl=NAME for each solver that takes ten dice. An
// operation is one uniform ten-dice game, and no game comes twice until all have.
//
// Every answer is judged, outside the timed region. A wrong one fails the
// benchmark, and is explained as by [harness.Test]. If the environment variable
// YUTDIFF_DICE holds games, those are run first.
//
// In a CPU profile, go tool pprof -tagfocus solver=NAME leaves out the judging.
func Run(b *testing.B, solvers ...harness.Solver) {
	b.Helper()
	if len(solvers) == 0 {
		b.Fatal("bench.Run: no solver was given")
	}
	for _, s := range solvers {
		timer := timing.Timer{Solver: engine.Solver(s), Games: games, History: new(history.History)}
		bm := &benchmark{timer: timer, parent: b}
		b.Run("impl="+text.BenchmarkName(s.Name), bm.run)
	}
}

// A benchmark is that of one solver. The testing package runs it many times, with a growing b.N.
type benchmark struct {
	timer   timing.Timer
	parent  *testing.B
	checked bool
	failure error
}

func (bm *benchmark) run(b *testing.B) {
	b.Helper()
	b.StopTimer()
	b.ResetTimer()
	b.ReportAllocs()
	s := bm.timer.Solver
	if s.Declines(game.InputDice) != nil {
		b.Skipf("%s does not take ten dice", s.Name)
	}
	site := fresh.Site{Test: b.Name(), Solver: s.Name}
	if fresh.IsChild() {
		site.Serve(s.Solve, s.Timeout, nil)
		b.Skip(fresh.ErrNotRun)
	}
	if bm.failure == nil {
		bm.failure = bm.explain(site, bm.time(b))
	}
	if bm.failure != nil {
		// After the first of -count runs, a failure of b alone would leave the exit status 0.
		bm.parent.Fail()
		if failure, ok := errors.AsType[*engine.Failure](bm.failure); ok {
			b.Attr(timing.OutcomeAttribute, string(failure.Result.FirstRun().Outcome))
		}
		b.Fatal(bm.failure)
	}
}

func (bm *benchmark) time(b *testing.B) error {
	if !bm.checked {
		bm.checked = true
		replayed, err := cases.FromEnvironment()
		if err != nil {
			return err
		}
		if err := bm.timer.Check(context.Background(), replayed); err != nil {
			return err
		}
	}
	return bm.timer.Time(context.Background(), b.N, b)
}

func (bm *benchmark) explain(site fresh.Site, err error) error {
	failure, failed := errors.AsType[*engine.Failure](err)
	if !failed {
		return err
	}
	origin := site.Origin()
	origin.Rerun = nil // the clock decides how many games a benchmark plays
	search := engine.Search{Solver: bm.timer.Solver, Shrink: true, Diagnose: true}
	return search.Explain(context.Background(), engine.Sighting{Result: failure.Result, Past: bm.timer.History.Past()}, origin)
}

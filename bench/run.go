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
	"fmt"
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/run/timing"
	"github.com/yutdiff/yutdiff/internal/text"
)

// games serves every benchmark of the process, since two may share a cache.
var games = timing.Unrepeated(0)

// Run runs a sub-benchmark impl=NAME for each solver that takes ten dice. An
// operation is one uniform ten-dice game, and no game comes twice until all have.
//
// Every answer is judged, outside the timed region. A solver fails its benchmark
// if one is wrong, which is explained as by [harness.TestSolver], or if it
// remembers answers between calls. If the environment variable YUTDIFF_DICE holds
// games, those are run first.
func Run(b *testing.B, solvers ...harness.Solver) {
	b.Helper()
	for i, s := range solvers {
		bm := &benchmark{timer: timing.Timer{Solver: s, Games: games}, parent: b, key: fmt.Sprint(b.Name(), " ", i)}
		if fresh.IsChild() {
			fresh.Serve(bm.key, s.Solve, s.Timeout)
			continue
		}
		b.Run("impl="+text.BenchmarkName(s.Name), bm.run)
	}
}

// A benchmark is that of one solver. The testing package runs it many times, with a growing b.N.
type benchmark struct {
	timer   timing.Timer
	parent  *testing.B
	key     string // names the solver to a fresh process
	checked bool
	failure error
}

func (bm *benchmark) run(b *testing.B) {
	b.Helper()
	b.StopTimer()
	b.ResetTimer()
	b.ReportAllocs()
	s := bm.timer.Solver
	if s.MinDice > game.InputDice || (s.MaxDice > 0 && s.MaxDice < game.InputDice) {
		b.Skipf("%s does not take ten dice", s.Name)
	}
	if bm.failure == nil {
		bm.failure = bm.explain(bm.time(b))
	}
	if bm.failure != nil {
		// After the first of -count runs, a failure of b alone would leave the exit status 0.
		bm.parent.Fail()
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

func (bm *benchmark) explain(err error) error {
	failure, failed := errors.AsType[*harness.Failure](err)
	if !failed {
		return err
	}
	origin := fresh.Test(bm.parent.Name()).Origin(bm.key, 0)
	origin.Earlier = bm.timer.Earlier
	search := harness.Search{Solver: bm.timer.Solver, Shrink: true, Diagnose: true}
	search.Solver.MinDice = game.InputDice // the replay is a benchmark, which takes no other length
	return search.Explain(fresh.NewContext(context.Background(), origin), failure.Result)
}

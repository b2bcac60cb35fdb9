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
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Run runs a sub-benchmark impl=NAME for each solver. An operation is one
// ten-dice game, uniform and skewed ones mixed. A solver that fails one of the
// suite's first inputs fails its benchmark, and one that does not take ten dice is skipped.
func Run(b *testing.B, solvers ...harness.Solver) {
	b.Helper()
	runOn(b, gen.Games(gen.Mixed, 1, gen.BenchmarkGames, game.InputDice), solvers)
}

func runOn(b *testing.B, games [][]int, solvers []harness.Solver) {
	b.Helper()
	for _, s := range solvers {
		b.Run("impl="+text.BenchmarkName(s.Name), func(b *testing.B) {
			b.Helper()
			search := harness.Search{Solver: s}
			results := search.Find(b.Context(), append(games[:1:1], suite.Games()[:suite.NamedTier]...))
			if last := results[len(results)-1]; last.Failed() {
				b.Fatal(last)
			}
			if results[0].Outcome == harness.Skipped {
				b.Skip(results[0].Err)
			}
			solveInTurn(b, s.Solve, games)
		})
	}
}

// solveInTurn calls solve without the harness, whose guard would be part of the time.
func solveInTurn(b *testing.B, solve func([]int) (int, error), games [][]int) {
	b.Helper()
	b.ReportAllocs()
	dice := make([]int, len(games[0])) // a copy, since a solver may change it
	for i := 0; b.Loop(); i++ {
		copy(dice, games[i%len(games)])
		if _, err := solve(dice); err != nil {
			b.Fatal(err)
		}
	}
}

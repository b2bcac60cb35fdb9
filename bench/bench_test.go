package bench_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/bench"
	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/impls/javatable"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/run/timing"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// BenchmarkSolve is the cost of a uniform ten-dice game.
func BenchmarkSolve(b *testing.B) { bench.Run(b, impls.All()...) }

// BenchmarkUniform is the same, under the name by which every release measures
// uniform games. compare bench --against runs it, and --out writes it.
func BenchmarkUniform(b *testing.B) { bench.Run(b, impls.All()...) }

// BenchmarkHarness is the harness's own share of a timed call. Its solver only
// reads an answer that was worked out while the clock was stopped.
func BenchmarkHarness(b *testing.B) {
	table, unrepeated := game.True.Table(1), timing.Unrepeated(0)
	var answers []int16
	next := 0
	prepare := func(n int) [][]int {
		games := unrepeated(n)
		answers, next = answers[:0], 0
		for _, dice := range games {
			answers = append(answers, table[game.InputOf(dice)])
		}
		return games
	}
	timeGames(b, prepare, func([]int) (int, error) {
		next++
		return int(answers[next-1]), nil
	})
}

// BenchmarkTest is the cost of a passing test of bitmask, beside that of calling it on the suite's games.
func BenchmarkTest(b *testing.B) {
	b.Run("by=loop", func(b *testing.B) {
		for b.Loop() {
			for _, dice := range suite.Games() {
				_, _ = bitmask.Solve(dice)
			}
		}
	})
	b.Run("by=test", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, harness.TestSolver(func(dice []int) int {
				answer, _ := bitmask.Solve(dice)
				return answer
			}))
		}
	})
}

// BenchmarkProof sets a sweep of bitmask beside a bare loop over all inputs.
func BenchmarkProof(b *testing.B) {
	for _, jobs := range []int{1, 2} {
		b.Run(fmt.Sprintf("jobs=%d/by=loop", jobs), func(b *testing.B) {
			for b.Loop() {
				parallel.Each(jobs, jobs, func(job int) { bareLoop(game.Shard{Index: job + 1, Count: jobs}) })
			}
		})
		b.Run(fmt.Sprintf("jobs=%d/by=sweep", jobs), func(b *testing.B) {
			sweep := harness.Sweep{Solver: harness.Solver{Solve: bitmask.Solve}, Jobs: jobs}
			for b.Loop() {
				require.NoError(b, sweep.Run(b.Context()))
			}
		})
	}
}

// bareLoop solves the inputs of a shard, and does nothing else.
func bareLoop(shard game.Shard) {
	dice := shard.First().Dice()
	for range shard.Size() {
		_, _ = bitmask.Solve(dice)
		last := len(dice) - 1
		for ; last > 0 && dice[last] == game.MaxDie; last-- {
			dice[last] = 1
		}
		dice[last]++
	}
}

// BenchmarkLength shows how the cost grows with the number of dice.
func BenchmarkLength(b *testing.B) {
	for _, n := range []int{4, 8, 10, 12, 16, 32, 64} {
		for _, s := range impls.All() {
			if n <= s.MaxDice {
				b.Run(fmt.Sprintf("dice=%d/impl=%s", n, s.Name), func(b *testing.B) { timeGames(b, uniform(n), s.Solve) })
			}
		}
	}
}

// memosWorstGame is the costliest game that hill climbing over all lengths found.
const memosWorstGame = "11111155122311211111241112111121111151"

// BenchmarkBudget sets the costs that have a budget beside their unit, one
// ten-dice javatable solve.
func BenchmarkBudget(b *testing.B) {
	worst, err := cases.ParseLine(memosWorstGame)
	require.NoError(b, err)
	b.Run("work=javatable", func(b *testing.B) { timeGames(b, uniform(game.InputDice), javatable.Solve) })
	b.Run("work=memo_worst", func(b *testing.B) {
		timeGames(b, func(n int) [][]int { return slices.Repeat([][]int{worst.Dice}, n) }, memo.Solve)
	})
	b.Run("work=table", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			game.True.Table(2)
		}
	})
}

func uniform(dice int) timing.Source {
	r := gen.Seeded(1)
	return func(n int) [][]int { return gen.Games(gen.Uniform, r.Uint64(), n, dice) }
}

func timeGames(b *testing.B, games timing.Source, solve func([]int) (int, error)) {
	b.Helper()
	b.StopTimer()
	b.ResetTimer()
	b.ReportAllocs()
	timer := timing.Timer{Solver: engine.Solver{Solve: solve}, Games: games}
	require.NoError(b, timer.Time(b.Context(), b.N, b))
}

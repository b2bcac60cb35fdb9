package bench

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/impls/javatable"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
)

// manyGames is too many for the processor to learn their branches.
const manyGames = 8192

func solveInTurn(b *testing.B, solve func([]int) (int, error), games [][]int) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := solve(games[i%len(games)]); err != nil {
			b.Fatal(err)
		}
	}
}

func eachSolver(b *testing.B, games [][]int) {
	for _, s := range impls.All() {
		if s.Run(games[0]).Outcome != harness.Skipped {
			b.Run("impl="+s.Name, func(b *testing.B) { solveInTurn(b, s.Solve, games) })
		}
	}
}

// BenchmarkSolve is the cost of a ten-dice game, uniform and skewed ones mixed.
func BenchmarkSolve(b *testing.B) { eachSolver(b, gen.Games(gen.Mixed, 1, manyGames, game.InputDice)) }

// BenchmarkUniform is the average over all inputs.
func BenchmarkUniform(b *testing.B) {
	eachSolver(b, gen.Games(gen.Uniform, 1, manyGames, game.InputDice))
}

// BenchmarkLength shows how the cost grows with the number of dice.
func BenchmarkLength(b *testing.B) {
	for _, n := range []int{4, 8, 10, 12, 16, 32, 64} {
		b.Run(fmt.Sprintf("dice=%d", n), func(b *testing.B) { eachSolver(b, gen.Games(gen.Uniform, 1, manyGames, n)) })
	}
}

// memosWorstGame is the costliest game that hill climbing over all lengths found.
const memosWorstGame = "11111155122311211111241112111121111151"

// BenchmarkBudget sets the costs that have a budget beside their unit, one
// ten-dice javatable solve.
func BenchmarkBudget(b *testing.B) {
	worst, err := cases.ParseLine(memosWorstGame)
	require.NoError(b, err)
	b.Run("work=javatable", func(b *testing.B) {
		solveInTurn(b, javatable.Solve, gen.Games(gen.Uniform, 1, manyGames, game.InputDice))
	})
	b.Run("work=memo_worst", func(b *testing.B) { solveInTurn(b, memo.Solve, [][]int{worst.Dice}) })
	b.Run("work=table", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			game.True.Table(2)
		}
	})
}

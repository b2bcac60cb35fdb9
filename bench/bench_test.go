package bench

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/impls/javatable"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
)

// BenchmarkSolve is the cost of a ten-dice game, uniform and skewed ones mixed.
func BenchmarkSolve(b *testing.B) { Run(b, impls.All()...) }

// BenchmarkUniform is the average over all inputs. compare bench --out writes the same benchmark.
func BenchmarkUniform(b *testing.B) {
	runOn(b, gen.Games(gen.Uniform, 1, gen.BenchmarkGames, game.InputDice), impls.All())
}

// BenchmarkLength shows how the cost grows with the number of dice.
func BenchmarkLength(b *testing.B) {
	for _, n := range []int{4, 8, 10, 12, 16, 32, 64} {
		b.Run(fmt.Sprintf("dice=%d", n), func(b *testing.B) { runOn(b, gen.Games(gen.Uniform, 1, gen.BenchmarkGames, n), impls.All()) })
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
		solveInTurn(b, javatable.Solve, gen.Games(gen.Uniform, 1, gen.BenchmarkGames, game.InputDice))
	})
	b.Run("work=memo_worst", func(b *testing.B) { solveInTurn(b, memo.Solve, [][]int{worst.Dice}) })
	b.Run("work=table", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			game.True.Table(2)
		}
	})
}

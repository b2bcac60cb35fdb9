//go:build long

package harness_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestLongTheFastSolversAreProven(t *testing.T) {
	for name, solve := range map[string]func([]int) (int, error){"bitmask": bitmask.Solve, "memo": memo.Solve} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			require.NoError(t, harness.Prove(func(dice []int) int {
				answer, _ := solve(dice)
				return answer
			}))
		})
	}
}

func TestLongNoRuleIsBlamedForPruningOrAMemoKey(t *testing.T) {
	solvers := solvertest.BadKeys()
	for i, bound := range append(solvertest.OtherBounds, solvertest.PointsADie(2), solvertest.PointsADie(6)) {
		order := solvertest.Orders[i%len(solvertest.Orders)]
		solvers = append(solvers, bound.With(order, bound.From), bound.With(order, bound.From+3*bound.Step))
	}
	failures := 0
	for _, s := range solvers {
		t.Run(s.Name, func(t *testing.T) {
			err := harness.TestSolver(s.Solve)
			if err == nil {
				return // some keys lose nothing
			}
			failures++
			failure := failureOf(t, err)
			assert.Empty(t, failure.Faults)
			assert.NotContains(t, failure.Error(), "behaves as if")
		})
	}
	assert.Greater(t, failures, len(solvers)/2)
}

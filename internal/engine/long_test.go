//go:build long

package engine_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestLongNoRuleIsBlamedForPruningOrAMemoKey(t *testing.T) {
	solvers := solvertest.BadKeys()
	for i, bound := range append(solvertest.OtherBounds, solvertest.PointsADie(2), solvertest.PointsADie(6)) {
		order := solvertest.Orders[i%len(solvertest.Orders)]
		solvers = append(solvers, bound.With(order, bound.From), bound.With(order, bound.From+3*bound.Step))
	}
	failures := 0
	for _, s := range solvers {
		t.Run(s.Name, func(t *testing.T) {
			err := engine.Test(fresh.Site{}, ofTenDice(s.Solve), time.Time{})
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

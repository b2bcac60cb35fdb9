package harness_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
)

// shardSize is the number of inputs in the sweeps of this file.
const shardSize = 3125

// countOf returns a count of the first shard. Being a count, it does not begin with the suite.
func countOf(solve func([]int) int) harness.Sweep {
	return harness.Sweep{Solver: solverOf(solve), Shard: 1, Shards: game.NumInputs / shardSize, Failed: func(*harness.Failure) {}}
}

func TestProgressComesTwiceASecondWithTheTimeLeft(t *testing.T) {
	const perCall = 10 * time.Millisecond
	table() // made outside the fake clock
	synctest.Test(t, func(t *testing.T) {
		sweep := countOf(func(dice []int) int {
			time.Sleep(perCall)
			return lookUp(dice)
		})
		reports := 0
		sweep.Progress = func(checked int, left time.Duration) {
			reports++
			assert.Equal(t, time.Duration(shardSize-checked)*perCall, left)
		}
		require.NoError(t, sweep.Run(t.Context()))
		seconds := (shardSize * perCall).Seconds()
		assert.InDelta(t, 2*seconds, reports, 2)
	})
}

func TestACancelledCountStopsWithoutFinishingItsRound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sweep := countOf(func(dice []int) int {
		cancel()
		return lookUp(dice)
	})
	require.ErrorIs(t, sweep.Run(ctx), context.Canceled)
	assert.Equal(t, 1, sweep.Checked())
}

func TestACountThatAHangEndsReportsWhereToResume(t *testing.T) {
	const hanging = game.Input(100)
	sweep := countOf(func(dice []int) int {
		if game.InputOf(dice) == hanging {
			<-t.Context().Done()
		}
		return right(dice)
	})
	sweep.Solver.Timeout = 200 * time.Millisecond
	reported := 0
	sweep.Progress = func(checked int, _ time.Duration) { reported = checked }

	assert.Equal(t, harness.TimedOut, failureOf(t, sweep.Run(t.Context())).Result.Outcome)
	assert.Equal(t, 101, sweep.Checked())
	assert.Equal(t, 101, reported)
}

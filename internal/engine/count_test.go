package engine_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// shardSize is the number of inputs in the sweeps of this file.
const shardSize = 3125

// countOf returns a count of the first shard. Being a count, it does not begin with the suite.
func countOf(solve func([]int) int) engine.Sweep {
	return engine.Sweep{Solver: solverOf(solve), Shard: 1, Shards: game.NumInputs / shardSize, Failed: func(*engine.Failure) {}}
}

// count runs a count to its end, and returns the first failure.
func count(t *testing.T, sweep *engine.Sweep) *engine.Failure {
	t.Helper()
	first, err := sweep.Count(t.Context(), fresh.Origin{})
	require.NoError(t, err)
	return first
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
		require.Nil(t, count(t, &sweep))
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
	_, err := sweep.Count(ctx, fresh.Origin{})
	require.ErrorIs(t, err, context.Canceled)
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

	assert.Equal(t, engine.TimedOut, count(t, &sweep).Result.Outcome)
	assert.Equal(t, 101, sweep.Checked())
	assert.Equal(t, 101, reported)
}

func TestACountGoesOnPastFailuresAndResumes(t *testing.T) {
	var failed []game.Input
	sweep := engine.Sweep{
		Shard: 2, Shards: 3125, Resume: 3000, Jobs: 2,
		Failed: func(f *engine.Failure) { failed = append(failed, game.InputOf(f.Result.Dice)) },
		Solver: solverOf(func(dice []int) int {
			if game.InputOf(dice)%50 == 0 {
				return -1
			}
			return right(dice)
		}),
	}
	first := count(t, &sweep)
	assert.Equal(t, []game.Input{6150, 6200}, failed)
	assert.Equal(t, failed[0].Dice(), first.Result.Dice)
	assert.Equal(t, 3125, sweep.Checked())

	sweep.Resume = 3125
	require.Nil(t, count(t, &sweep))
}

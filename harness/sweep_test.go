package harness_test

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestProveRunsEveryInput(t *testing.T) {
	solvertest.SkipUnderRace(t)
	met := make([]bool, game.NumInputs)
	require.NoError(t, harness.Prove(func(dice []int) int {
		met[game.InputOf(dice)] = true
		return lookUp(dice)
	}))
	assert.False(t, slices.Contains(met, false))
}

func TestAProofMakesOneCallAtATime(t *testing.T) {
	calls := 0 // without a lock, so that -race sees calls that overlap
	sweep := harness.Sweep{Shard: 1, Shards: 100, Solver: solverOf(func(dice []int) int {
		calls++
		return lookUp(dice)
	})}
	require.NoError(t, sweep.Run(t.Context()))
	assert.Greater(t, calls, sweep.Checked())
}

func TestAShardIsProvenWholeByAnyNumberOfJobs(t *testing.T) {
	shard := game.Shard{Index: 3, Count: 700}
	for _, jobs := range []int{0, 3} {
		met := make([]atomic.Bool, game.NumInputs/100)
		reported := 0
		sweep := harness.Sweep{
			Jobs: jobs, Shard: shard.Index, Shards: shard.Count,
			Progress: func(checked int, _ time.Duration) { reported = checked },
			Solver: solverOf(func(dice []int) int {
				if in := int(game.InputOf(dice)); in < len(met) {
					met[in].Store(true)
				}
				return lookUp(dice)
			}),
		}
		require.NoError(t, sweep.Run(t.Context()))
		assert.Equal(t, 13_951, sweep.Checked())
		assert.Equal(t, 13_951, reported)
		for i := range shard.Size() {
			require.True(t, met[int(shard.First())+i].Load(), "input %d of the shard", i)
		}
	}
}

func TestACancelledSweepIsNoProof(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sweep := harness.Sweep{Solver: solverOf(lookUp), Progress: func(int, time.Duration) { cancel() }}
	err := sweep.Run(ctx)
	require.ErrorIs(t, err, context.Canceled)
	assert.Regexp(t, `^no proof after [1-9][\d,]* of 9,765,625 inputs`, err.Error())
	assert.Empty(t, sweep.Slowest())
}

func TestASweepThatCannotBeAProofIsRefused(t *testing.T) {
	s := solverOf(lookUp)
	for message, sweep := range map[string]harness.Sweep{
		"there is no shard 0/4":    {Solver: s, Shards: 4},
		"there is no shard 5/4":    {Solver: s, Shard: 5, Shards: 4},
		"the inputs have ten dice": {Solver: harness.Solver{Solve: s.Solve, MaxDice: 9}},
	} {
		assert.ErrorContains(t, sweep.Run(t.Context()), message)
	}
}

func TestInnerSlowProof(t *testing.T) {
	if !isInner() {
		t.Skip("another test runs this one")
	}
	harness.TestEveryInput(t, solverOf(func(dice []int) int {
		time.Sleep(time.Millisecond)
		return right(dice)
	}))
}

func TestAProofThatGoTestWouldCutShortSaysWhatItNeeds(t *testing.T) {
	output, passed := runInner(t, "-test.run=TestInnerSlowProof", "-test.timeout=1m")
	require.False(t, passed)
	advice := regexp.MustCompile(`no proof after .* they need about (\w+), and go test stops at 1m0s.\s+` +
		`Allow more with the flag -timeout (\w+), or run each of (\d+) shards`).FindStringSubmatch(output)
	require.NotNil(t, advice, output)
	needed, err := time.ParseDuration(advice[1])
	require.NoError(t, err)
	allowed, err := time.ParseDuration(advice[2])
	require.NoError(t, err)
	shards, err := strconv.Atoi(advice[3])
	require.NoError(t, err)

	assert.Greater(t, needed, game.NumInputs*time.Millisecond)
	assert.InDelta(t, 1.5*needed.Minutes()+0.5, allowed.Minutes(), 0.9, "the advice leaves half as much again")
	assert.InDelta(t, 1.5*needed.Minutes()+0.5, shards, 0.6)
}

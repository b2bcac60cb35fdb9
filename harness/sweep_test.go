package harness_test

import (
	"context"
	"math"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestProveRunsEveryInputOneCallAtATime(t *testing.T) {
	met := make([]bool, game.NumInputs) // without a lock, so that -race sees calls that overlap
	require.NoError(t, harness.Prove(func(dice []int) int {
		met[game.InputOf(dice)] = true
		return lookUp(dice)
	}))
	assert.NotContains(t, met, false)
}

func TestProveFindsTheOneWrongInput(t *testing.T) {
	solvertest.SkipUnderRace(t)
	needle := []int{5, 4, 3, 2, 1, 1, 2, 3, 4, 4}
	failure := failureOf(t, harness.Prove(wrongOn(needle, lookUp)))
	assert.Equal(t, "solve([5 4 3 2 1 1 2 3 4 4]) answered 233, want 232", failure.Result.String())
	assert.Equal(t, "5 4 3 2 1 1 2 3 4 4", diceOf(t, failure))
}

func TestProveDiagnosesAndShrinks(t *testing.T) {
	failure := failureOf(t, harness.Prove(planted(t, "finished-piece-passes")))
	assert.Equal(t, []string{"finished-piece-passes"}, failure.Faults)
	assert.Equal(t, []int{5, 5, 1, 1, 1, 1, 1, 4, 4, 3}, failure.Result.Dice)
}

func TestAProofTracesStateToEarlierGames(t *testing.T) {
	poison, poisoned := game.InputOf([]int{1, 1, 1, 1, 1, 1, 1, 2, 3, 2}), false
	// A shard is short enough that no machine is too slow for go test's time limit.
	sweep := harness.Sweep{Shard: 1, Shards: 1000, Solver: solverOf(func(dice []int) int {
		if poisoned {
			return 0
		}
		poisoned = game.InputOf(dice) == poison
		return right(dice)
	})}
	assert.Equal(t, [][]int{poison.Dice()}, failureOf(t, sweep.Run(t.Context())).Earlier)
}

// In order, the first of these inputs would be the 9,750,001st.
func TestAFaultAmongTheLastInputsIsMetEarly(t *testing.T) {
	inSuite := map[game.Input]bool{}
	for _, in := range suite.Inputs() {
		inSuite[in] = true
	}
	sweep := harness.Sweep{Solver: solverOf(func(dice []int) int {
		if in := game.InputOf(dice); in >= 9_750_000 && !inSuite[in] {
			panic("late")
		}
		return lookUp(dice)
	})}
	require.ErrorContains(t, sweep.Run(t.Context()), "panicked: late")
	assert.Less(t, sweep.Checked(), game.NumInputs/50)
}

func TestTheReplayOfAProofFailsBeforeAnyOtherGame(t *testing.T) {
	t.Setenv("YUTDIFF_DICE", "5 4 3 2 1 1 2 3 4 4")
	sweep := harness.Sweep{Solver: solverOf(wrongOn([]int{5, 4, 3, 2, 1, 1, 2, 3, 4, 4}, right))}
	assert.Equal(t, 233, failureOf(t, sweep.Run(t.Context())).Result.Answer)
	assert.Zero(t, sweep.Checked())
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

func TestJobsRunAtOnce(t *testing.T) {
	met := make(chan struct{})
	var together atomic.Bool
	s := solverOf(func(dice []int) int {
		if !together.Load() {
			select {
			case met <- struct{}{}:
			case <-met:
			}
			together.Store(true)
		}
		return lookUp(dice)
	})
	sweep := harness.Sweep{Solver: s, Jobs: 2, Shard: 1, Shards: 10_000}
	require.NoError(t, sweep.Run(t.Context()))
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

func TestAHangEndsAProof(t *testing.T) {
	s := onAFour(func() (int, error) { <-t.Context().Done(); return 0, nil })
	s.Timeout = 100 * time.Millisecond
	sweep := harness.Sweep{Solver: s}
	assert.Equal(t, harness.TimedOut, failureOf(t, sweep.Run(t.Context())).Result.Outcome)
}

func TestACallThatCouldNotBeMadeIsNoFailureAndNoProof(t *testing.T) {
	sweep := harness.Sweep{Solver: onAFour(func() (int, error) { return 0, call.ErrNotRun })}
	err := sweep.Run(t.Context())
	require.ErrorIs(t, err, call.ErrNotRun)
	assert.NotErrorAs(t, err, new(*harness.Failure))
}

func TestASweepThatCannotBeAProofIsRefused(t *testing.T) {
	s, ignore := solverOf(lookUp), func(*harness.Failure) {}
	for message, sweep := range map[string]harness.Sweep{
		"there is no shard 0/4":    {Solver: s, Shards: 4},
		"there is no shard 5/4":    {Solver: s, Shard: 5, Shards: 4},
		"without Failed":           {Solver: s, Resume: 1},
		"after -1 inputs":          {Solver: s, Resume: -1, Failed: ignore},
		"the shard has 3125":       {Solver: s, Resume: 3126, Shard: 1, Shards: 3125, Failed: ignore},
		"the inputs have ten dice": {Solver: harness.Solver{Solve: s.Solve, MaxDice: 9}},
	} {
		assert.ErrorContains(t, sweep.Run(t.Context()), message)
	}
}

func TestACountGoesOnPastFailuresAndResumes(t *testing.T) {
	var failed []game.Input
	sweep := harness.Sweep{
		Shard: 2, Shards: 3125, Resume: 3000, Jobs: 2,
		Failed: func(f *harness.Failure) { failed = append(failed, game.InputOf(f.Result.Dice)) },
		Solver: solverOf(func(dice []int) int {
			if game.InputOf(dice)%50 == 0 {
				return -1
			}
			return right(dice)
		}),
	}
	first := failureOf(t, sweep.Run(t.Context()))
	assert.Equal(t, []game.Input{6150, 6200}, failed)
	assert.Equal(t, failed[0].Dice(), first.Result.Dice)
	assert.Equal(t, 3125, sweep.Checked())

	sweep.Resume = 3125
	require.NoError(t, sweep.Run(t.Context()))
}

func TestTheSlowestInputsAreTimedAgain(t *testing.T) {
	const slow, paused = game.Input(1234), game.Input(2345)
	hasPaused := false
	sweep := harness.Sweep{Shard: 1, Shards: 3125, Solver: solverOf(func(dice []int) int {
		in := game.InputOf(dice)
		if in == slow {
			time.Sleep(30 * time.Millisecond)
		}
		if in == paused && !hasPaused {
			hasPaused = true
			time.Sleep(100 * time.Millisecond)
		}
		return lookUp(dice)
	})}
	require.NoError(t, sweep.Run(t.Context()))
	require.Len(t, sweep.Slowest(), 3)
	assert.Equal(t, slow.Dice(), sweep.Slowest()[0].Dice)
	assert.GreaterOrEqual(t, sweep.Slowest()[0].Elapsed, 30*time.Millisecond)
}

func TestAnAnswerThatIsWrongWhenTimedAgainFailsTheProof(t *testing.T) {
	const slow = game.Input(1234)
	calls := 0
	sweep := harness.Sweep{Shard: 1, Shards: 3125, Solver: solverOf(func(dice []int) int {
		if game.InputOf(dice) != slow {
			return right(dice)
		}
		calls++
		if calls > 1 {
			return 0
		}
		time.Sleep(30 * time.Millisecond)
		return right(dice)
	})}
	failure := failureOf(t, sweep.Run(t.Context()))
	assert.Equal(t, slow.Dice(), failure.Result.Dice)
	assert.Equal(t, [][]int{slow.Dice()}, failure.Earlier)
}

func TestInnerSlowProof(t *testing.T) {
	if !isInner() {
		t.Skip("another test runs this one")
	}
	require.NoError(t, harness.Prove(func(dice []int) int {
		time.Sleep(time.Millisecond)
		return right(dice)
	}))
}

func TestAProofThatGoTestWouldCutShortSaysWhatItNeeds(t *testing.T) {
	output, passed := runInner(t, "-test.run=TestInnerSlowProof", "-test.timeout=1m")
	require.False(t, passed)
	advice := regexp.MustCompile(`no proof after .* they need about (\w+), and go test stops at 1m0s.\s+` +
		`Allow more with go test -timeout (\w+), or run each of (\d+) shards`).FindStringSubmatch(output)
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

func TestACancelledSweepDoesNotWaitForACallThatHangs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := onAFour(func() (int, error) { cancel(); <-t.Context().Done(); return 0, nil })
	s.Timeout = -1
	sweep := harness.Sweep{Solver: s}
	require.ErrorIs(t, sweep.Run(ctx), context.Canceled)
}

func TestAnAbsurdNumberOfJobsIsCapped(t *testing.T) {
	sweep := harness.Sweep{Solver: solverOf(lookUp), Jobs: math.MaxInt, Shard: 2, Shards: 1000}
	require.NoError(t, sweep.Run(t.Context()))
}

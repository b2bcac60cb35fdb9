package engine_test

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestProveFindsTheOneWrongInput(t *testing.T) {
	solvertest.SkipUnderRace(t)
	needle := []int{5, 4, 3, 2, 1, 1, 2, 3, 4, 4}
	failure := failureOf(t, prove(t, wrongOn(needle, lookUp)))
	assert.Equal(t, "solve([5 4 3 2 1 1 2 3 4 4]) answered 233, want 232", failure.Result.String())
	assert.Equal(t, "5 4 3 2 1 1 2 3 4 4", diceOf(t, failure))
}

func TestProveDiagnosesAndShrinks(t *testing.T) {
	failure := failureOf(t, prove(t, planted(t, "finished-piece-passes")))
	assert.Equal(t, []string{"finished-piece-passes"}, failure.Faults)
	assert.Equal(t, []int{5, 5, 1, 1, 1, 1, 1, 4, 4, 3}, failure.Result.Dice)
}

func TestAProofTracesStateToEarlierGames(t *testing.T) {
	poison, poisoned := game.InputOf([]int{1, 1, 1, 1, 1, 1, 1, 2, 3, 2}), false
	// A shard is short enough that no machine is too slow for go test's time limit.
	sweep := engine.Sweep{Shard: 1, Shards: 1000, Solver: solverOf(func(dice []int) int {
		if poisoned {
			return 0
		}
		poisoned = game.InputOf(dice) == poison
		return right(dice)
	})}
	assert.Equal(t, [][]int{poison.Dice()}, failureOf(t, outsideAChild(t, sweep.Prove(t.Context(), siteOf(t)))).Earlier)
}

// In order, the first of these inputs would be the 9,750,001st.
func TestAFaultAmongTheLastInputsIsMetEarly(t *testing.T) {
	inSuite := map[game.Input]bool{}
	for _, in := range suite.Inputs() {
		inSuite[in] = true
	}
	sweep := engine.Sweep{Solver: solverOf(func(dice []int) int {
		if in := game.InputOf(dice); in >= 9_750_000 && !inSuite[in] {
			panic("late")
		}
		return lookUp(dice)
	})}
	require.ErrorContains(t, sweep.Prove(t.Context(), fresh.Site{}), "panicked: late")
	assert.Less(t, sweep.Checked(), game.NumInputs/50)
}

func TestTheReplayOfAProofFailsBeforeAnyOtherGame(t *testing.T) {
	t.Setenv("YUTDIFF_DICE", "5 4 3 2 1 1 2 3 4 4")
	sweep := engine.Sweep{Solver: solverOf(wrongOn([]int{5, 4, 3, 2, 1, 1, 2, 3, 4, 4}, right))}
	assert.Equal(t, 233, failureOf(t, sweep.Prove(t.Context(), fresh.Site{})).Result.Answer)
	assert.Zero(t, sweep.Checked())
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
	sweep := engine.Sweep{Solver: s, Jobs: 2, Shard: 1, Shards: 10_000}
	require.NoError(t, sweep.Prove(t.Context(), fresh.Site{}))
}

func TestAHangEndsAProof(t *testing.T) {
	s := onAFour(func() (int, error) { <-t.Context().Done(); return 0, nil })
	s.Timeout = 100 * time.Millisecond
	sweep := engine.Sweep{Solver: s}
	assert.Equal(t, engine.TimedOut, failureOf(t, sweep.Prove(t.Context(), fresh.Site{})).Result.Outcome)
}

func TestACallThatCouldNotBeMadeIsNoFailureAndNoProof(t *testing.T) {
	sweep := engine.Sweep{Solver: onAFour(func() (int, error) { return 0, call.ErrNotRun })}
	err := sweep.Prove(t.Context(), fresh.Site{})
	require.ErrorIs(t, err, call.ErrNotRun)
	assert.NotErrorAs(t, err, new(*engine.Failure))
}

func TestTheSlowestInputsAreTimedAgain(t *testing.T) {
	const slow, paused = game.Input(1234), game.Input(2345)
	hasPaused := false
	sweep := engine.Sweep{Shard: 1, Shards: 3125, Solver: solverOf(func(dice []int) int {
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
	require.NoError(t, sweep.Prove(t.Context(), fresh.Site{}))
	require.Len(t, sweep.Slowest(), 3)
	assert.Equal(t, slow.Dice(), sweep.Slowest()[0].Dice)
	assert.GreaterOrEqual(t, sweep.Slowest()[0].Elapsed, 30*time.Millisecond)
}

func TestAnAnswerThatIsWrongWhenTimedAgainFailsTheProof(t *testing.T) {
	const slow = game.Input(1234)
	calls := 0
	sweep := engine.Sweep{Shard: 1, Shards: 3125, Solver: solverOf(func(dice []int) int {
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
	failure := failureOf(t, outsideAChild(t, sweep.Prove(t.Context(), siteOf(t))))
	assert.Equal(t, slow.Dice(), failure.Result.Dice)
	assert.Equal(t, [][]int{slow.Dice()}, failure.Earlier)
}

func TestACancelledSweepDoesNotWaitForACallThatHangs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := onAFour(func() (int, error) { cancel(); <-t.Context().Done(); return 0, nil })
	s.Timeout = -1
	sweep := engine.Sweep{Solver: s}
	require.ErrorIs(t, sweep.Prove(ctx, fresh.Site{}), context.Canceled)
}

func TestAnAbsurdNumberOfJobsIsCapped(t *testing.T) {
	sweep := engine.Sweep{Solver: solverOf(lookUp), Jobs: math.MaxInt, Shard: 2, Shards: 1000}
	require.NoError(t, sweep.Prove(t.Context(), fresh.Site{}))
}

// The first game of the suite waits for the poison, which only the other job can bring.
func TestStateThatAnotherJobLeftIsTraced(t *testing.T) {
	first, poison := suite.Games()[0], suite.Games()[2]
	poisoned := make(chan struct{})
	spread := sync.OnceFunc(func() { close(poisoned) })
	sweep := engine.Sweep{Jobs: 2, Solver: ofTenDice(func(dice []int) int {
		if slices.Equal(dice, poison) {
			spread()
		}
		if !slices.Equal(dice, first) {
			return right(dice)
		}
		if !fresh.IsChild() {
			<-poisoned
		}
		select {
		case <-poisoned:
			return 0
		default:
			return right(dice)
		}
	})}
	failure := failureOf(t, outsideAChild(t, sweep.Prove(t.Context(), siteOf(t))))
	assert.Equal(t, [][]int{poison}, failure.Earlier)
	assert.NotContains(t, failure.Error(), "may pass")
}

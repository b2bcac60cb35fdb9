package engine_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

func TestTheCommandNamesTheDiceTheTestAndThePackage(t *testing.T) {
	failure := failureOf(t, check(t, []int{5, 4}, onAFour(func() (int, error) { return 7, nil })))
	assert.Regexp(t, `^YUTDIFF_DICE='4' (\w+='\S*' )*go test (-tags \S+ |-race |-cover )*-count=1 (-timeout \S+ )?-run '\^TestTheCommandNames\w+\$' github.com/yutdiff/yutdiff/internal/engine$`, failure.Command)
	assert.Equal(t, "s([4]) answered 7, want 8\nshrunk from [5 4]\nto reproduce: "+failure.Command, failure.Error())
}

func neverReset() func([]int) int {
	most := 0
	return func(dice []int) int {
		most = max(most, right(dice))
		return most
	}
}

func TestAGlobalThatIsNotResetIsShownInTwoGames(t *testing.T) {
	failure := failureOf(t, test(t, neverReset()))
	assert.Equal(t, `solve([1 1 1 1 1 1 1 1 1 1]) answered 190, want 133
Its answer depends on earlier calls. In a fresh process it fails after:
  solve([1 2 3 4 1 2 3 4 1 2])
Look for a global variable or a table that is not reset.
to reproduce: `+failure.Command, failure.Error())
	assert.Equal(t, "1 2 3 4 1 2 3 4 1 2 / 1 1 1 1 1 1 1 1 1 1", diceOf(t, failure))
	assert.Empty(t, failure.Faults)
}

func TestATableThatIsNeverClearedIsShownInTwoGames(t *testing.T) {
	byFirstHalf := map[[5]int]int{}
	failure := failureOf(t, test(t, func(dice []int) int {
		key := [5]int(dice)
		if byFirstHalf[key] == 0 {
			byFirstHalf[key] = right(dice)
		}
		return byFirstHalf[key]
	}))
	require.Len(t, failure.Earlier, 1)
	assert.Equal(t, failure.Earlier[0][:5], failure.Result.Dice[:5])
	assert.Equal(t, right(failure.Earlier[0]), failure.Result.Answer)
}

func TestAFailureAfterManyCallsNamesOneGameManyTimes(t *testing.T) {
	for _, tc := range []struct {
		calls    int
		sentence string
	}{
		{8, "it fails after:\n  solve("},
		{40, "40 times\nOnly the number of games matters"},
	} {
		t.Run(strconv.Itoa(tc.calls), func(t *testing.T) {
			made := 0
			failure := failureOf(t, test(t, func(dice []int) int {
				made++
				if made > tc.calls {
					return 0
				}
				return right(dice)
			}))
			assert.Len(t, failure.Earlier, tc.calls)
			assert.Contains(t, failure.Error(), tc.sentence)
			assert.Regexp(t, `^[1-5 ]{20}x\d+$`, diceOf(t, failure))
		})
	}
}

// The check sees only its own game, so it has to find others that leave the state behind.
func TestStateLeftByAnotherCheckIsFound(t *testing.T) {
	s := solverOf(neverReset())
	s.Replay = func([]int) string { return "a command that takes one game" }
	if !fresh.IsChild() {
		require.NoError(t, engine.Check(s, []int{5, 5, 1, 1, 1}))
	}
	failure := failureOf(t, check(t, []int{1, 1, 1, 1, 1}, s))
	require.Len(t, failure.Earlier, 1)
	assert.Equal(t, right(failure.Earlier[0]), failure.Result.Answer)
	assert.Contains(t, diceOf(t, failure), " / ")
}

func TestAFailureByChanceIsCalledFlaky(t *testing.T) {
	// Its chance is too small to show again, except in the process that sees it first.
	first := !fresh.IsChild()
	failure := failureOf(t, test(t, func(dice []int) int {
		if first {
			first = false
			return 0
		}
		return right(dice)
	}))
	assert.Equal(t, `solve([1 2 3 4 1 2 3 4 1 2]) is flaky: first answered 0, then answered 190, want 190
The same games gave different results, so the command below may pass.
Try it with the flag -race, which finds memory that goroutines share.
to reproduce: `+failure.Command, failure.Error())
}

func TestACoinTossIsNotTakenForASteadyFailure(t *testing.T) {
	for range 5 {
		t.Run("toss", func(t *testing.T) {
			s := solverOf(func(dice []int) int { return right(dice) + rand.IntN(2) })
			search := engine.Search{Solver: s, Shrink: true}
			results := search.Find(t.Context(), slices.Repeat([][]int{{1}}, 100))
			assert.Equal(t, engine.Flaky, explainHere(t.Context(), &search, results[len(results)-1]).Result.Outcome)
		})
	}
}

// What this process was set up with is not in a fresh one, where the replay will run.
func TestAFailureThatOnlyThisProcessShowsIsUnconfirmed(t *testing.T) {
	offset := 0
	if !fresh.IsChild() {
		offset = 1
	}
	failure := failureOf(t, check(t, []int{1}, solverOf(func(dice []int) int { return right(dice) + offset })))
	assert.Equal(t, "s([1]) answered 3, want 2", failure.Result.String())
	assert.Contains(t, failure.Error(), "It is unconfirmed, and may pass.")
}

func TestASolverThatNoFreshProcessComesToIsSaidToBeUnconfirmed(t *testing.T) {
	if fresh.IsChild() {
		t.Skip("this process is the fresh one")
	}
	failure := failureOf(t, check(t, []int{4}, onAFour(func() (int, error) { return 7, nil })))
	assert.Equal(t, engine.Wrong, failure.Result.Outcome)
	assert.Contains(t, failure.Error(), "The replay is unconfirmed")
}

// The small game is wrong only because shrinking has made so many calls.
func TestShrinkingDoesNotEndOnAGameThatPassesAlone(t *testing.T) {
	calls := 0
	failure := failureOf(t, check(t, []int{5, 4, 3}, solverOf(func(dice []int) int {
		calls++
		if calls > 1 || slices.Equal(dice, []int{5, 4, 3}) {
			return -1
		}
		return right(dice)
	})))
	assert.Equal(t, []int{5, 4, 3}, failure.Result.Dice)
	assert.Equal(t, engine.Wrong, failure.Result.Outcome)
}

func TestParallelSubtestsAreEachHeldToTheirOwnSolver(t *testing.T) {
	for offset := range 4 {
		t.Run("solver", func(t *testing.T) {
			t.Parallel()
			err := check(t, []int{1}, solverOf(func(dice []int) int { return right(dice) + offset }))
			if offset == 0 {
				require.NoError(t, err)
				return
			}
			result := failureOf(t, err).Result
			assert.Equal(t, engine.Wrong, result.Outcome)
			assert.Equal(t, 2+offset, result.Answer)
		})
	}
}

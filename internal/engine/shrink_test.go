package engine_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/engine"
)

func TestShrinkingKeepsToOneKindOfFailure(t *testing.T) {
	s := engine.Solver{Name: "s", MinDice: 1, Solve: func(dice []int) (int, error) {
		if len(dice) < 3 {
			panic("too few")
		}
		return -1, nil
	}}
	result := failureOf(t, check(t, []int{5, 4, 3, 2, 1}, s)).Result
	assert.Equal(t, engine.Wrong, result.Outcome)
	assert.Equal(t, []int{1, 1, 1}, result.Dice)
}

func TestAHangWhileShrinkingEndsTheShrinking(t *testing.T) {
	var hung atomic.Int32
	s := engine.Solver{Name: "s", MinDice: 1, Timeout: 200 * time.Millisecond, Solve: func(dice []int) (int, error) {
		if len(dice) < 10 {
			hung.Add(1)
			<-t.Context().Done()
		}
		return -1, nil
	}}
	assert.Equal(t, engine.Wrong, failureOf(t, check(t, slices.Repeat([]int{5}, 10), s)).Result.Outcome)
	assert.EqualValues(t, 1, hung.Load())
}

func TestShrinkingStopsAtTheDeadline(t *testing.T) {
	ctx, timeIsUp := context.WithCancel(t.Context())
	defer timeIsUp()
	calls := 0
	search := engine.Search{Shrink: true, Solver: engine.Solver{MinDice: 10, Solve: func([]int) (int, error) {
		calls++
		if calls == 6 {
			timeIsUp()
		}
		return -1, nil
	}}}
	failure := explainHere(ctx, &search, search.Find(ctx, [][]int{slices.Repeat([]int{5}, 10)})[0])
	assert.Equal(t, 6, calls)
	assert.Equal(t, []int{1, 1, 5, 5, 5, 5, 5, 5, 5, 5}, failure.Result.Dice)
}

func TestShrinkingDoesNotSwapOnePanicForAnother(t *testing.T) {
	failure := failureOf(t, check(t, []int{5, 5, 1, 4, 3}, solverOf(func(dice []int) int {
		if dice[2] == 1 && dice[0] == 5 {
			var scores map[int]int
			scores[0]++ //nolint:staticcheck // This is the planted fault.
		}
		return right(dice)
	})))
	assert.Equal(t, "s([5 1 1]) panicked: assignment to entry in nil map, want 39", failure.Result.String())
}

func TestShrinkingDoesNotSwapOneErrorForAnother(t *testing.T) {
	s := engine.Solver{Name: "s", MinDice: 1, Solve: func(dice []int) (int, error) {
		if len(dice) < 3 {
			return 0, errors.New("too short")
		}
		return 0, errBroken
	}}
	failure := failureOf(t, check(t, []int{5, 4, 3, 2}, s))
	assert.Equal(t, []int{1, 1, 1}, failure.Result.Dice)
	assert.ErrorIs(t, failure, errBroken)
}

func TestShrinkingTellsTwoPanicsApartByTheirLines(t *testing.T) {
	failure := failureOf(t, check(t, []int{2, 3, 4, 5}, solverOf(func(dice []int) int {
		third := dice[2]
		return third + dice[len(dice)*third/4]
	})))
	assert.Equal(t, []int{1, 1, 4}, failure.Result.Dice)
}

func TestShrinkingStopsAtMinDiceOrElseAtTen(t *testing.T) {
	for _, tc := range []struct{ minDice, given, want int }{{1, 12, 1}, {4, 12, 4}, {11, 12, 11}, {0, 12, 10}, {0, 10, 10}, {0, 7, 7}} {
		s := solverOf(func([]int) int { return -1 })
		s.MinDice = tc.minDice
		failure := failureOf(t, engine.Check(s, slices.Repeat([]int{2}, tc.given)))
		assert.Equal(t, slices.Repeat([]int{1}, tc.want), failure.Result.Dice, "%+v", tc)
	}
}

package harness_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

var errBroken = errors.New("broken")

// onAFour is right, except that it misbehaves when the dice hold a 4.
func onAFour(misbehave func() (int, error)) harness.Solver {
	return harness.Solver{Name: "s", Solve: func(dice []int) (int, error) {
		if slices.Contains(dice, 4) {
			return misbehave()
		}
		return memo.Solve(dice)
	}}
}

func failureOf(t *testing.T, err error) *harness.Failure {
	t.Helper()
	var failure *harness.Failure
	require.ErrorAs(t, err, &failure)
	return failure
}

func TestKindsOfFailureAreToldApart(t *testing.T) {
	calls, errs := 0, 0
	hangs := onAFour(func() (int, error) { <-t.Context().Done(); return 0, nil })
	hangs.Timeout = 10 * time.Millisecond
	for _, tc := range []struct {
		solver  harness.Solver
		outcome harness.Outcome
		message string
	}{
		{onAFour(func() (int, error) { return 7, nil }), harness.Wrong, "s([4]) answered 7, want 8\nshrunk from [5 4 2]\n"},
		{onAFour(func() (int, error) { return 0, errBroken }), harness.Errored, "s([4]) failed: broken, want 8"},
		{onAFour(func() (int, error) { panic("boom") }), harness.Panicked, "s([4]) panicked: boom, want 8"},
		{onAFour(func() (int, error) { runtime.Goexit(); return 0, nil }), harness.Panicked, "the goroutine exited"},
		{onAFour(func() (int, error) { errs++; return 0, fmt.Errorf("error %d", errs) }), harness.Flaky, "first failed: error 1, then failed: error 2"},
		{hangs, harness.TimedOut, "s([5 4 2]) timed out: no answer in time (10ms), want 70"},
		{onAFour(func() (int, error) { calls++; return calls, nil }), harness.Flaky, "s([5 4 2]) is flaky: first answered 1, then answered 2"},
	} {
		t.Run(string(tc.outcome), func(t *testing.T) {
			failure := failureOf(t, harness.Check([]int{5, 4, 2}, tc.solver))
			assert.Equal(t, tc.outcome, failure.Result.Outcome)
			assert.Contains(t, failure.Error(), tc.message)
			assert.Regexp(t, `\nto reproduce: YUTDIFF_DICE='[1-5 ]+' go test .*$`, failure.Error())
		})
	}
}

func TestAFailureKeepsTheSolversErrorAndStack(t *testing.T) {
	require.ErrorIs(t, harness.Check([]int{4}, onAFour(func() (int, error) { return 0, errBroken })), errBroken)
	require.ErrorContains(t, harness.Check([]int{4}, onAFour(func() (int, error) { panic("boom") })), "harness_test.go")
}

func TestShrinkingKeepsToOneKindOfFailure(t *testing.T) {
	s := harness.Solver{Name: "s", Solve: func(dice []int) (int, error) {
		if len(dice) < 3 {
			panic("too few")
		}
		return -1, nil
	}}
	result := failureOf(t, harness.Check([]int{5, 4, 3, 2, 1}, s)).Result
	assert.Equal(t, harness.Wrong, result.Outcome)
	assert.Equal(t, []int{1, 1, 1}, result.Dice)
}

func TestSolversThatAgreeOnAWrongAnswerBothFail(t *testing.T) {
	wrong := solvertest.Planted(t, "no-shortcut-10")
	results, err := harness.CrossCheck([]int{5, 1}, wrong, wrong)
	require.NoError(t, err)
	assert.True(t, results[0].Failed() && results[1].Failed())
}

func TestACheckThatChecksNothingIsAnError(t *testing.T) {
	short := harness.Solver{Name: "short", Solve: memo.Solve, MaxDice: 1}
	require.EqualError(t, harness.Check([]int{1, 2}, short), "no solver takes a game of 2 dice; short: too slow past 1 die")
	require.Error(t, harness.Check([]int{1}))
	require.EqualError(t, harness.Check([]int{6}, short), "die 1 is 6, want 1 to 5")
	assert.Equal(t, harness.Errored, short.Run([]int{0}).Outcome)
}

func TestOddButRightSolversPass(t *testing.T) {
	var global []int
	require.NoError(t, harness.TestSolver(func(dice []int) int {
		global = append(global[:0], dice...)
		clear(dice)
		answer, _ := memo.Solve(global)
		return answer
	}))
}

func TestAHangWhileShrinkingEndsTheShrinking(t *testing.T) {
	var hung atomic.Int32
	s := harness.Solver{Name: "s", Timeout: 200 * time.Millisecond, Solve: func(dice []int) (int, error) {
		if len(dice) < 10 {
			hung.Add(1)
			<-t.Context().Done()
		}
		return -1, nil
	}}
	assert.Equal(t, harness.Wrong, failureOf(t, harness.Check(slices.Repeat([]int{5}, 10), s)).Result.Outcome)
	assert.EqualValues(t, 1, hung.Load())
}

func TestNoCallStartsWhileOneHangs(t *testing.T) {
	var calls atomic.Int32
	search := harness.Search{Shrink: true, Diagnose: true, Solver: harness.Solver{Timeout: 50 * time.Millisecond, Solve: func([]int) (int, error) {
		calls.Add(1)
		<-t.Context().Done()
		return 0, nil
	}}}
	results := search.Find(t.Context(), suite.Games())
	assert.Equal(t, harness.TimedOut, search.Explain(t.Context(), results[0]).Result.Outcome)
	assert.Equal(t, results, search.Find(t.Context(), suite.Games()), "a search that can run nothing must not look like a pass")
	assert.LessOrEqual(t, calls.Load(), int32(1))
}

func TestShrinkingStopsAtTheDeadline(t *testing.T) {
	ctx, timeIsUp := context.WithCancel(t.Context())
	defer timeIsUp()
	calls := 0
	search := harness.Search{Shrink: true, Solver: harness.Solver{MinDice: 10, Solve: func([]int) (int, error) {
		if calls++; calls == 6 {
			timeIsUp()
		}
		return -1, nil
	}}}
	failure := search.Explain(ctx, search.Find(ctx, [][]int{slices.Repeat([]int{5}, 10)})[0])
	assert.Equal(t, 6, calls)
	assert.Equal(t, []int{1, 1, 5, 5, 5, 5, 5, 5, 5, 5}, failure.Result.Dice)
}

func TestRunAllGoesOnAfterAPanic(t *testing.T) {
	s := onAFour(func() (int, error) { panic("boom") })
	s.MaxDice = 1
	var outcomes []harness.Outcome
	for _, r := range s.RunAll(t.Context(), [][]int{{1}, {4}, {4}, {1, 1}, {2}}, []int{2, 8, 8, 6, 5}) {
		outcomes = append(outcomes, r.Outcome)
	}
	assert.Equal(t, []harness.Outcome{harness.Right, harness.Panicked, harness.Panicked, harness.Skipped, harness.Wrong}, outcomes)
}

// The rule is that of docs/architecture.md.
func TestImportingTheHarnessLinksNothingThatWritesFiles(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	require.Contains(t, string(linked), "internal/game")
	assert.NotRegexp(t, `flock|safefile|robustio|internal/program`, string(linked))
}

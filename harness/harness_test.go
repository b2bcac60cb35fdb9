package harness_test

import (
	"context"
	"errors"
	"fmt"
	"os"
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
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestKindsOfFailureAreToldApart(t *testing.T) {
	errs := 0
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
		{onAFour(func() (int, error) { errs++; return 0, fmt.Errorf("error %d", errs) }), harness.Errored, "s([4]) failed: error "},
		{hangs, harness.TimedOut, "s([5 4 2]) timed out: no answer in time (10ms), want 70\nIt was stuck here:\ngoroutine "},
		{onAFour(func() (int, error) { return -os.Getpid(), nil }), harness.Flaky, "s([5 4 2]) is flaky: first answered -"},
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
		calls++
		if calls == 6 {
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
	assert.NotRegexp(t, `flock|safefile|robustio|cmd/compare`, string(linked))
}

func TestRunAllAsksTheArbiterWhereWantsEnd(t *testing.T) {
	results := solverOf(right).RunAll(t.Context(), [][]int{{1}, {2}, {9}}, []int{2})
	require.Len(t, results, 3)
	assert.Equal(t, "s([2]) answered 4", results[1].String())
	assert.Equal(t, harness.Right, results[1].Outcome)
	assert.Equal(t, harness.Errored, results[2].Outcome)
}

func TestRunAllEndsAtACallThatHangs(t *testing.T) {
	s := onAFour(func() (int, error) { <-t.Context().Done(); return 0, nil })
	s.Timeout = 50 * time.Millisecond
	results := s.RunAll(t.Context(), [][]int{{1}, {4}, {9}, {2}}, nil)
	require.Len(t, results, 2)
	assert.Equal(t, harness.TimedOut, results[1].Outcome)
}

func TestASolverIsSkippedOnlyOutsideItsLengths(t *testing.T) {
	s := solverOf(right)
	s.MinDice, s.MaxDice = 2, 3
	assert.Equal(t, "s([1]) was skipped: takes at least 2 dice", s.Run([]int{1}).String())
	assert.Equal(t, harness.Right, s.Run([]int{1, 1}).Outcome)
	assert.Equal(t, harness.Right, s.Run([]int{1, 1, 1}).Outcome)
	assert.Equal(t, "s([1 1 1 1]) was skipped: takes at most 3 dice", s.Run([]int{1, 1, 1, 1}).String())
}

func TestThereIsNothingToExplainInARightResult(t *testing.T) {
	search := harness.Search{Solver: solverOf(right), Shrink: true, Diagnose: true}
	assert.Nil(t, search.Explain(t.Context(), search.Solver.Run([]int{1})))
}

func TestASearchGoesOnAfterASolverReportsItsOwnTimeOut(t *testing.T) {
	search := harness.Search{Solver: onAFour(func() (int, error) { return 0, harness.ErrTimeout })}
	assert.Equal(t, harness.TimedOut, search.Find(t.Context(), [][]int{{4}})[0].Outcome)
	results := search.Find(t.Context(), [][]int{{1}, {4, 4}, {2}})
	require.Len(t, results, 2)
	assert.Equal(t, []int{4, 4}, results[1].Dice)
}

func TestAFailureThatShowsOnlyInItsThirdRunIsFlaky(t *testing.T) {
	calls := 0
	results, err := harness.CrossCheck([]int{1}, solverOf(func([]int) int {
		calls++
		return calls / 3
	}))
	require.NoError(t, err)
	assert.Equal(t, "s([1]) is flaky: first answered 0, then answered 1, want 2", results[0].String())
}

func TestShrinkingDoesNotSwapOnePanicForAnother(t *testing.T) {
	failure := failureOf(t, harness.Check([]int{5, 5, 1, 4, 3}, solverOf(func(dice []int) int {
		if dice[2] == 1 && dice[0] == 5 {
			var scores map[int]int
			scores[0]++ //nolint:staticcheck // This is the planted fault.
		}
		return right(dice)
	})))
	assert.Equal(t, "s([5 1 1]) panicked: assignment to entry in nil map, want 39", failure.Result.String())
}

func TestShrinkingDoesNotSwapOneErrorForAnother(t *testing.T) {
	s := harness.Solver{Name: "s", Solve: func(dice []int) (int, error) {
		if len(dice) < 3 {
			return 0, errors.New("too short")
		}
		return 0, errBroken
	}}
	failure := failureOf(t, harness.Check([]int{5, 4, 3, 2}, s))
	assert.Equal(t, []int{1, 1, 1}, failure.Result.Dice)
	assert.ErrorIs(t, failure, errBroken)
}

func TestFindEndsAtTheFirstFailureThoughLaterCallsWereMade(t *testing.T) {
	secondBegan := make(chan struct{})
	search := harness.Search{Jobs: 2, Solver: solverOf(func(dice []int) int {
		if dice[0] == 2 {
			close(secondBegan)
			return right(dice)
		}
		<-secondBegan
		return 0
	})}
	results := search.Find(t.Context(), [][]int{{1}, {2}})
	require.Len(t, results, 1)
	assert.Equal(t, harness.Wrong, results[0].Outcome)
}

func TestAFailureShowsWhatAProcessLastSaid(t *testing.T) {
	result := onAFour(func() (int, error) { return 0, call.DeathWith("no way out") }).Run([]int{4})
	failure := harness.Failure{Result: result, Original: result.Dice}
	assert.Contains(t, failure.Error(), "The process last said:\nno way out")
}

// explainSleeper explains a solver that takes some time, and is wrong in its first calls only.
func explainSleeper(t *testing.T, each time.Duration, wrongCalls int) (outcome harness.Outcome) {
	t.Helper()
	calls := 0
	search := harness.Search{Shrink: true, Solver: solverOf(func(dice []int) int {
		time.Sleep(each)
		calls++
		if calls <= wrongCalls {
			return 0
		}
		return right(dice)
	})}
	first := search.Solver.Run([]int{1})
	return search.Explain(t.Context(), first).Result.Outcome
}

func TestAFailureIsRerunManyTimesOnlyIfThatIsQuick(t *testing.T) {
	assert.Equal(t, harness.Flaky, explainSleeper(t, 0, 7))
	assert.Equal(t, harness.Wrong, explainSleeper(t, 110*time.Millisecond, 7))
}

func TestShrinkingTellsTwoPanicsApartByTheirLines(t *testing.T) {
	failure := failureOf(t, harness.Check([]int{2, 3, 4, 5}, solverOf(func(dice []int) int {
		third := dice[2]
		return third + dice[len(dice)*third/4]
	})))
	assert.Equal(t, []int{1, 1, 4}, failure.Result.Dice)
}

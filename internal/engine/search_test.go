package engine_test

import (
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestKindsOfFailureAreToldApart(t *testing.T) {
	errs := 0
	hangs := onAFour(func() (int, error) { <-t.Context().Done(); return 0, nil })
	hangs.Timeout = 10 * time.Millisecond
	for _, tc := range []struct {
		solver  engine.Solver
		outcome engine.Outcome
		message string
	}{
		{onAFour(func() (int, error) { return 7, nil }), engine.Wrong, "s([4]) answered 7, want 8\nshrunk from [5 4 2]\n"},
		{onAFour(func() (int, error) { return 0, errBroken }), engine.Errored, "s([4]) failed: broken, want 8"},
		{onAFour(func() (int, error) { panic("boom") }), engine.Panicked, "s([4]) panicked: boom, want 8"},
		{onAFour(func() (int, error) { runtime.Goexit(); return 0, nil }), engine.Errored, "s([5 4 2]) failed: it called runtime.Goexit and gave no answer"},
		{onAFour(func() (int, error) { errs++; return 0, fmt.Errorf("error %d", errs) }), engine.Errored, "s([4]) failed: error "},
		{hangs, engine.TimedOut, "s([5 4 2]) timed out: no answer in time (10ms), want 70\nIt was stuck here:\ngoroutine "},
		{onAFour(func() (int, error) { return -os.Getpid(), nil }), engine.Flaky, "s([5 4 2]) is flaky: first answered -"},
	} {
		t.Run(string(tc.outcome), func(t *testing.T) {
			failure := failureOf(t, check(t, []int{5, 4, 2}, tc.solver))
			assert.Equal(t, tc.outcome, failure.Result.Outcome)
			assert.Contains(t, failure.Error(), tc.message)
			assert.Regexp(t, `\nto reproduce: YUTDIFF_DICE='[1-5 ]+' .*go test .*$`, failure.Error())
		})
	}
}

func TestNoCallStartsWhileOneHangs(t *testing.T) {
	var calls atomic.Int32
	search := engine.Search{Shrink: true, Diagnose: true, Solver: engine.Solver{Timeout: 50 * time.Millisecond, Solve: func([]int) (int, error) {
		calls.Add(1)
		<-t.Context().Done()
		return 0, nil
	}}}
	results := search.Find(t.Context(), suite.Games())
	assert.Equal(t, engine.TimedOut, explainHere(t.Context(), &search, results[0]).Result.Outcome)
	assert.Equal(t, results, search.Find(t.Context(), suite.Games()), "a search that can run nothing must not look like a pass")
	assert.LessOrEqual(t, calls.Load(), int32(1))
}

func TestRunAllGoesOnAfterAPanic(t *testing.T) {
	s := onAFour(func() (int, error) { panic("boom") })
	s.MaxDice = 1
	var outcomes []engine.Outcome
	for _, r := range s.RunAll(t.Context(), [][]int{{1}, {4}, {4}, {1, 1}, {2}}, []int{2, 8, 8, 6, 5}) {
		outcomes = append(outcomes, r.Outcome)
	}
	assert.Equal(t, []engine.Outcome{engine.Right, engine.Panicked, engine.Panicked, engine.Skipped, engine.Wrong}, outcomes)
}

func TestRunAllAsksTheArbiterWhereWantsEnd(t *testing.T) {
	results := solverOf(right).RunAll(t.Context(), [][]int{{1}, {2}, {9}}, []int{2})
	require.Len(t, results, 3)
	assert.Equal(t, "s([2]) answered 4", results[1].String())
	assert.Equal(t, engine.Right, results[1].Outcome)
	assert.Equal(t, engine.Errored, results[2].Outcome)
}

func TestRunAllEndsAtACallThatHangs(t *testing.T) {
	s := onAFour(func() (int, error) { <-t.Context().Done(); return 0, nil })
	s.Timeout = 50 * time.Millisecond
	results := s.RunAll(t.Context(), [][]int{{1}, {4}, {9}, {2}}, nil)
	require.Len(t, results, 2)
	assert.Equal(t, engine.TimedOut, results[1].Outcome)
}

func TestASearchGoesOnAfterASolverReportsItsOwnTimeOut(t *testing.T) {
	search := engine.Search{Solver: onAFour(func() (int, error) { return 0, engine.ErrTimeout })}
	assert.Equal(t, engine.TimedOut, search.Find(t.Context(), [][]int{{4}})[0].Outcome)
	results := search.Find(t.Context(), [][]int{{1}, {4, 4}, {2}})
	require.Len(t, results, 2)
	assert.Equal(t, []int{4, 4}, results[1].Dice)
}

func TestFindEndsAtTheFirstFailureThoughLaterCallsWereMade(t *testing.T) {
	secondBegan := make(chan struct{})
	search := engine.Search{Jobs: 2, Solver: solverOf(func(dice []int) int {
		if dice[0] == 2 {
			close(secondBegan)
			return right(dice)
		}
		<-secondBegan
		return 0
	})}
	results := search.Find(t.Context(), [][]int{{1}, {2}})
	require.Len(t, results, 1)
	assert.Equal(t, engine.Wrong, results[0].Outcome)
}

func TestAFailureShowsWhatAProcessLastSaid(t *testing.T) {
	result := onAFour(func() (int, error) { return 0, call.DeathWith("no way out") }).Run([]int{4})
	failure := &engine.Failure{Result: result, Original: result.Dice}
	assert.Contains(t, failure.Error(), "The process last said:\nno way out")
}

func TestAFailureThatShowsOnlyInItsThirdRunIsFlaky(t *testing.T) {
	calls := 0
	results, err := engine.CrossCheck([]int{1}, solverOf(func([]int) int {
		calls++
		return calls / 3
	}))
	require.NoError(t, err)
	assert.Equal(t, "s([1]) is flaky: first answered 0, then answered 1, want 2", results[0].String())
}

// explainSleeper explains a solver that takes some time, and is wrong in its first calls only.
func explainSleeper(t *testing.T, each time.Duration, wrongCalls int) (outcome engine.Outcome) {
	t.Helper()
	calls := 0
	search := engine.Search{Shrink: true, Solver: solverOf(func(dice []int) int {
		time.Sleep(each)
		calls++
		if calls <= wrongCalls {
			return 0
		}
		return right(dice)
	})}
	first := search.Solver.Run([]int{1})
	return explainHere(t.Context(), &search, first).Result.Outcome
}

func TestAFailureIsRerunManyTimesOnlyIfThatIsQuick(t *testing.T) {
	assert.Equal(t, engine.Flaky, explainSleeper(t, 0, 7))
	assert.Equal(t, engine.Wrong, explainSleeper(t, 110*time.Millisecond, 7))
}

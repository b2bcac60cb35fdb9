package check_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func subject(solve func(dice []int) (int, error)) check.Subject {
	return check.Builtin(engine.Solver{Name: "s", Solve: solve})
}

func judge(t *testing.T, o check.Options, answer func(dice []int) int) check.Result {
	t.Helper()
	o.Jobs = max(o.Jobs, 1)
	r, err := check.Run(t.Context(), subject(func(dice []int) (int, error) { return answer(dice), nil }), fresh.Origin{}, o)
	require.NoError(t, err)
	return r
}

func planted(t *testing.T, ids ...string) func([]int) int {
	return faults.Game(solvertest.Faults(t, ids...)...).Answer
}

func TestHowFarARightProgramIsSearched(t *testing.T) {
	assert.Equal(t, check.Coverage{Suite: 24}, judge(t, check.Options{}, game.True.Answer).Passed)
	assert.Equal(t, check.Coverage{Earlier: 2, Suite: len(suite.Cases())},
		judge(t, check.Options{Full: true, Jobs: 3, Earlier: suite.Games()[:2]}, game.True.Answer).Passed)

	only := judge(t, check.Options{Only: suite.Games()[:2], Time: time.Hour}, game.True.Answer)
	assert.Equal(t, verdict.AC, only.Verdict)
	assert.Equal(t, 2, only.Runs)
}

func TestRandomGamesFollowTheSuite(t *testing.T) {
	inSuite := suite.Inputs()
	r := judge(t, check.Options{Time: time.Hour, VerdictOnly: true}, func(dice []int) int {
		if slices.Contains(inSuite, game.InputOf(dice)) {
			return game.True.Answer(dice)
		}
		return 0
	})
	assert.Equal(t, verdict.WA, r.Verdict)
	assert.Equal(t, len(inSuite), r.Passed.Suite)
}

func TestEarlierFailuresComeFirst(t *testing.T) {
	earlier := []int{5, 5, 5, 5, 5, 5, 5, 1, 1, 5}
	r := judge(t, check.Options{Earlier: [][]int{earlier}, VerdictOnly: true}, planted(t, "finished-piece-passes"))
	assert.Equal(t, &check.Counterexample{Dice: earlier, Want: 159, Got: "195"}, r.Counterexample)
	assert.Zero(t, r.Passed.Total())
}

func TestADiagnosisComesWithItsSimplestInputAndEvidence(t *testing.T) {
	r := judge(t, check.Options{Jobs: 2}, planted(t, "finished-piece-passes"))
	assert.Equal(t, "[finished-piece-passes]", fmt.Sprint(r.Diagnosis.Explanations))
	assert.Equal(t, &check.Counterexample{Dice: []int{5, 5, 1, 1, 1, 1, 1, 4, 4, 3}, Want: 191, Got: "192"}, r.Counterexample)
	assert.Equal(t, 192, r.Evidence.Faulty.Score())
	assert.LessOrEqual(t, r.Runs, 51)
}

func TestAReplayKeepsItsDiceAndItsDiagnosis(t *testing.T) {
	dice := []int{5, 5, 5, 5, 5, 5, 5, 1, 1, 5}
	r := judge(t, check.Options{Only: [][]int{dice}, Jobs: 2}, planted(t, "finished-piece-passes"))
	assert.Equal(t, dice, r.Counterexample.Dice)
	assert.Equal(t, 195, r.Evidence.Faulty.Score())
}

func TestAnUnexplainedFailureIsShrunk(t *testing.T) {
	r := judge(t, check.Options{}, func([]int) int { return 190 })
	assert.Nil(t, r.Diagnosis)
	assert.True(t, r.Hints.Constant)
	assert.Equal(t, game.Input(0).Dice(), r.Counterexample.Dice)
	assert.Equal(t, 133, r.Best.Score())
}

func TestASlowProgramsVerdictComesFirstAndItsExplainingEnds(t *testing.T) {
	var early check.Result
	r, err := check.Run(t.Context(), func(ctx context.Context) engine.Solver {
		return engine.Solver{Timeout: -1, Solve: func([]int) (int, error) {
			if early.Verdict != "" {
				<-ctx.Done()
				return 0, errors.Join(call.ErrNotRun, ctx.Err())
			}
			time.Sleep(510 * time.Millisecond)
			return 7, nil
		}}
	}, fresh.Origin{}, check.Options{ExplainTime: time.Millisecond, Found: func(r check.Result) { early = r }})
	require.NoError(t, err)
	assert.Equal(t, verdict.WA, early.Verdict)
	assert.Equal(t, &check.Counterexample{Dice: suite.Games()[0], Want: 190, Got: "7"}, r.Counterexample)
	assert.True(t, r.OutOfTime)
}

func TestABuiltInSolverThatPanicsGetsRTE(t *testing.T) {
	r, err := check.Run(t.Context(), check.Builtin(engine.Solver{Solve: func([]int) (int, error) { panic("boom") }}), fresh.Origin{}, check.Options{})
	require.NoError(t, err)
	assert.Equal(t, verdict.RTE, r.Verdict)
	assert.Equal(t, "boom", r.Counterexample.Reason.String())
}

func TestAFailureThatChangesIsFlaky(t *testing.T) {
	var calls atomic.Int32
	r := judge(t, check.Options{}, func(dice []int) int {
		if calls.Add(1) == 3 {
			return 1
		}
		return game.True.Answer(dice)
	})
	assert.Equal(t, verdict.WA, r.Verdict)
	assert.True(t, r.Counterexample.Flaky)
	assert.Equal(t, "first answered 1, then answered 214", r.Counterexample.Reason.String())
	assert.Nil(t, r.Diagnosis)
}

func TestACrashAmongWrongAnswersLeavesNoDiagnosis(t *testing.T) {
	faulty, crashesOn := planted(t, "finish-scores"), suite.Inputs()[20]
	r, err := check.Run(t.Context(), subject(func(dice []int) (int, error) {
		if game.InputOf(dice) == crashesOn {
			return 0, &verdict.Failure{Verdict: verdict.RTE}
		}
		return faulty(dice), nil
	}), fresh.Origin{}, check.Options{Jobs: 1})
	require.NoError(t, err)
	assert.Equal(t, verdict.WA, r.Verdict)
	assert.Nil(t, r.Diagnosis)
}

func TestOurOwnTroubleIsNoVerdict(t *testing.T) {
	diskFull := fmt.Errorf("%w: disk full", call.ErrNotRun)
	_, err := check.Run(t.Context(), subject(func([]int) (int, error) { return 0, diskFull }), fresh.Origin{}, check.Options{Jobs: 2})
	require.ErrorIs(t, err, diskFull)
}

// Under -race, this shows that a run which ends late shares nothing with the report.
func TestASolverThatOverrunsMayEndAtAnyTime(t *testing.T) {
	ended := make(chan struct{})
	s := engine.Solver{Timeout: 20 * time.Millisecond, Solve: func([]int) (int, error) {
		time.Sleep(300 * time.Millisecond)
		return 0, nil
	}}
	r, err := check.Run(t.Context(), check.Builtin(s), fresh.Origin{}, check.Options{Progress: func(string, lang.Phrase, int) { close(ended) }})
	require.NoError(t, err)
	assert.Equal(t, verdict.TLE, r.Verdict)
	<-ended
}

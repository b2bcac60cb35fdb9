package check_test

import (
	"context"
	"errors"
	"hash/fnv"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func subject(solve func(dice []int) (int, error)) check.Subject {
	return func(context.Context) harness.Solver { return harness.Solver{Name: "s", Solve: solve} }
}

func judge(t *testing.T, o check.Options, answer func(dice []int) int) check.Result {
	t.Helper()
	o.Jobs = max(o.Jobs, 1)
	r, err := check.Run(t.Context(), subject(func(dice []int) (int, error) { return answer(dice), nil }), o)
	require.NoError(t, err)
	return r
}

func planted(t *testing.T, ids ...string) func([]int) int {
	return faults.Game(solvertest.Faults(t, ids...)...).Answer
}

func explanations(r check.Result) [][]string {
	if r.Diagnosis == nil {
		return nil
	}
	return parallel.Map(r.Diagnosis.Explanations, 1, func(e diagnose.Explanation) []string { return faults.IDs(e) })
}

// scramble is an arbitrary but repeatable function of a game.
func scramble(dice []int, salt int) int {
	h := fnv.New64a()
	h.Write([]byte(cases.Format(append([]int{salt}, dice...))))
	return int(h.Sum64() >> 20 % 1_000_003)
}

func TestHowFarARightProgramIsSearched(t *testing.T) {
	assert.Equal(t, check.Coverage{Suite: 24}, judge(t, check.Options{}, game.True.Answer).Passed)
	assert.Equal(t, check.Coverage{Earlier: 2, Suite: len(suite.Cases())},
		judge(t, check.Options{Full: true, Jobs: 3, Earlier: []game.Input{7, 8}}, game.True.Answer).Passed)

	only := judge(t, check.Options{Only: []game.Input{7, 8}, Time: time.Hour}, game.True.Answer)
	assert.Equal(t, program.AC, only.Verdict)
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
	assert.Equal(t, program.WA, r.Verdict)
	assert.Equal(t, len(inSuite), r.Passed.Suite)
}

func TestEarlierFailuresComeFirst(t *testing.T) {
	earlier := game.InputOf([]int{5, 5, 5, 5, 5, 5, 5, 1, 1, 5})
	r := judge(t, check.Options{Earlier: []game.Input{earlier}, VerdictOnly: true}, planted(t, "finished-piece-passes"))
	assert.Equal(t, &check.Counterexample{Dice: earlier.Dice(), Want: 159, Got: "195"}, r.Counterexample)
	assert.Zero(t, r.Passed.Total())
}

func TestFaultsAreNamedWithinTheBudgetOfRuns(t *testing.T) {
	for _, want := range [][][]string{
		{{"thirties-collide"}},
		{{"five-pieces"}}, // only two inputs expose it
		{{"blocked-move-passes"}, {"die-may-be-skipped"}},
		{{"finished-piece-passes", "routes-never-meet"}},
		{{"stuck-on-40", "score-inner-19-as-18"}},
	} {
		r := judge(t, check.Options{Jobs: 2}, planted(t, want[0]...))
		require.Equal(t, want, explanations(r))
		assert.LessOrEqual(t, r.Runs, suite.NamedTier+40)
		assert.Nil(t, r.Hints)

		truth := r.Diagnosis.Explanations[0]
		for simplest := range faults.Game(truth...).Table(2).Differences(faults.Truth()) {
			assert.Equal(t, simplest.Dice(), r.Counterexample.Dice)
			break
		}
		evidence := truth.Evidence(r.Counterexample.Dice)
		assert.NotNil(t, evidence.Foul)
		assert.Equal(t, r.Diagnosis.Simplest.Got, evidence.Faulty.Score())
	}
}

func TestAFaultThatFitsOnlyTheFirstInputsIsNotNamed(t *testing.T) {
	faulty, first := planted(t, "thirties-collide"), suite.Inputs()[:suite.NamedTier]
	r := judge(t, check.Options{}, func(dice []int) int {
		if slices.Contains(first, game.InputOf(dice)) {
			return faulty(dice)
		}
		return game.True.Answer(dice)
	})
	assert.Equal(t, program.WA, r.Verdict)
	assert.Nil(t, r.Diagnosis)
}

func TestAnUnknownFaultGetsHintsAndAShrunkInput(t *testing.T) {
	refused := game.Context{From: game.At("12"), Die: 4, Other: game.At("6")}
	r := judge(t, check.Options{Full: true}, func(dice []int) int {
		if slices.Contains(game.Needs(game.InputOf(dice)), refused) {
			return 100
		}
		return game.True.Answer(dice)
	})
	assert.Nil(t, r.Diagnosis)
	assert.Zero(t, r.Hints.High)
	assert.Contains(t, r.Hints.Moves, refused)

	r = judge(t, check.Options{}, func(dice []int) int { return game.True.Answer(dice) + dice[3]/4*(1+scramble(dice, 0)%9) })
	assert.Nil(t, r.Diagnosis)
	assert.Zero(t, r.Hints.Low)
	assert.Equal(t, []int{1, 1, 1, 4, 1, 1, 1, 1, 1, 1}, r.Counterexample.Dice)
}

func TestAProgramThatAlwaysPrintsZeroIsNotBlamedOnItsBoard(t *testing.T) {
	r := judge(t, check.Options{}, func([]int) int { return 0 })
	assert.Nil(t, r.Diagnosis)
	assert.True(t, r.Hints.Constant)
}

func TestAFailureThatChangesIsFlaky(t *testing.T) {
	var calls atomic.Int32
	r := judge(t, check.Options{}, func(dice []int) int {
		if calls.Add(1) == 3 {
			return 1
		}
		return game.True.Answer(dice)
	})
	assert.Equal(t, program.WA, r.Verdict)
	assert.True(t, r.Counterexample.Flaky)
	assert.Equal(t, "first answered 1, then answered 214", r.Counterexample.Reason)
	assert.Nil(t, r.Diagnosis)
}

func TestACrashAmongWrongAnswersLeavesNoDiagnosis(t *testing.T) {
	faulty, crashesOn := planted(t, "finish-scores"), suite.Inputs()[20]
	r, err := check.Run(t.Context(), subject(func(dice []int) (int, error) {
		if game.InputOf(dice) == crashesOn {
			return 0, &program.Failure{Verdict: program.RTE}
		}
		return faulty(dice), nil
	}), check.Options{Jobs: 1})
	require.NoError(t, err)
	assert.Equal(t, program.WA, r.Verdict)
	assert.Nil(t, r.Diagnosis)
}

func TestOurOwnTroubleIsNoVerdict(t *testing.T) {
	diskFull := errors.New("disk full")
	_, err := check.Run(t.Context(), subject(func([]int) (int, error) { return 0, diskFull }), check.Options{Jobs: 2})
	require.ErrorIs(t, err, diskFull)
}

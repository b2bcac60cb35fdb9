package harness_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestAFailureKeepsTheSolversErrorAndStack(t *testing.T) {
	require.ErrorIs(t, harness.Check([]int{4}, onAFour(func() (int, error) { return 0, errBroken })), errBroken)
	require.ErrorContains(t, harness.Check([]int{4}, onAFour(func() (int, error) { panic("boom") })), "harness_test.go")
}

func TestSolversThatAgreeOnAWrongAnswerBothFail(t *testing.T) {
	wrong := solvertest.Planted(t, "no-shortcut-10")
	results, err := harness.CrossCheck([]int{5, 1}, wrong, wrong)
	require.NoError(t, err)
	assert.True(t, results[0].Failed() && results[1].Failed())
}

func TestACheckThatChecksNothingIsAnError(t *testing.T) {
	short := harness.Solver{Name: "short", Solve: memo.Solve, MaxDice: 1}
	require.EqualError(t, harness.Check([]int{1, 2}, short), "no solver takes a game of 2 dice; short: takes at most 1 die")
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

// The rule is that of docs/architecture.md.
func TestImportingTheHarnessLinksNothingThatWritesFiles(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	require.Contains(t, string(linked), "internal/game")
	assert.NotRegexp(t, `flock|safefile|robustio|cmd/compare`, string(linked))
}

func TestASolverIsSkippedOnlyOutsideItsLengths(t *testing.T) {
	s := solverOf(right)
	s.MinDice, s.MaxDice = 2, 3
	assert.Equal(t, "s([1]) was skipped: takes at least 2 dice", s.Run([]int{1}).String())
	assert.Equal(t, harness.Right, s.Run([]int{1, 1}).Outcome)
	assert.Equal(t, harness.Right, s.Run([]int{1, 1, 1}).Outcome)
	assert.Equal(t, "s([1 1 1 1]) was skipped: takes at most 3 dice", s.Run([]int{1, 1, 1, 1}).String())
}

func TestTheGamesOfTheVariableComeFirst(t *testing.T) {
	outsideTheSuite := []int{5, 4, 3, 2, 1, 1, 2, 3, 4, 4}
	t.Setenv("YUTDIFF_DICE", "5 4 3 2 1 1 2 3 4 4")
	failure := failureOf(t, harness.TestSolver(wrongOn(outsideTheSuite, right)))
	assert.Equal(t, outsideTheSuite, failure.Result.Dice)
}

func TestAForgottenVariableHidesNoFailure(t *testing.T) {
	t.Setenv("YUTDIFF_DICE", "1 1 1 1 1 1 1 1 1 1")
	t.Run("a wrong game", func(t *testing.T) {
		failure := failureOf(t, harness.Check([]int{4}, onAFour(func() (int, error) { return 7, nil })))
		assert.Equal(t, []int{4}, failure.Result.Dice)
	})
	t.Run("an invalid game", func(t *testing.T) {
		require.EqualError(t, harness.Check([]int{6}, solverOf(right)), "die 1 is 6, want 1 to 5")
	})
	t.Run("the suite", func(t *testing.T) {
		last := suite.Games()[len(suite.Games())-1]
		assert.Equal(t, last, failureOf(t, harness.TestSolver(wrongOn(last, right))).Result.Dice)
	})
}

func TestAVariableThatHoldsNoGameIsAnError(t *testing.T) {
	t.Setenv("YUTDIFF_DICE", "7")
	require.ErrorContains(t, harness.TestSolver(right), `YUTDIFF_DICE: "7" is not a die`)
	require.ErrorContains(t, harness.Prove(right), `YUTDIFF_DICE: "7" is not a die`)
}

func TestAPlainFunctionGivesTheDiceAndNoCommand(t *testing.T) {
	wrong := func([]int) int { return 0 }
	sweep := harness.Sweep{Solver: solverOf(wrong)}
	for name, err := range map[string]error{
		"TestSolver": harness.TestSolver(wrong),
		"Prove":      harness.Prove(wrong),
		"Check":      harness.Check([]int{5, 4}, solverOf(wrong)),
		"Sweep.Run":  sweep.Run(t.Context()),
	} {
		assert.Empty(t, failureOf(t, err).Command, name)
		assert.Regexp(t, `\nthe dice: 1[ 1]*\n.*harness\.Test `, err.Error(), name)
		assert.NotContains(t, err.Error(), "go test", name)
	}
}

package harness_test

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/game"
)

var errBroken = errors.New("broken")

func right(dice []int) int {
	answer, _ := memo.Solve(dice)
	return answer
}

var table = sync.OnceValue(func() game.Table { return game.True.Table(1) })

// lookUp is a right solver of ten dice that can be proven in a moment.
func lookUp(dice []int) int { return int(table()[game.InputOf(dice)]) }

func solverOf(solve func([]int) int) harness.Solver {
	return harness.Solver{Name: "s", MinDice: 1, Solve: func(dice []int) (int, error) { return solve(dice), nil }}
}

// onAFour is right, except that it misbehaves when the dice hold a 4.
func onAFour(misbehave func() (int, error)) harness.Solver {
	return harness.Solver{Name: "s", MinDice: 1, Solve: func(dice []int) (int, error) {
		if slices.Contains(dice, 4) {
			return misbehave()
		}
		return memo.Solve(dice)
	}}
}

// wrongOn is a solver that gives one more than another, on one game.
func wrongOn(wrong []int, solve func([]int) int) func([]int) int {
	return func(dice []int) int {
		if slices.Equal(dice, wrong) {
			return solve(dice) + 1
		}
		return solve(dice)
	}
}

func failureOf(t *testing.T, err error) *harness.Failure {
	t.Helper()
	var failure *harness.Failure
	require.ErrorAs(t, err, &failure)
	return failure
}

// innerVariable is set in a process that runInner has started.
const innerVariable = "HARNESS_TEST_INNER"

func isInner() bool { return os.Getenv(innerVariable) != "" }

// runInner runs this test binary with some flags, and returns what it printed.
func runInner(t *testing.T, flags ...string) (output string, passed bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], flags...)
	cmd.Env = append(os.Environ(), innerVariable+"=1")
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func neverReset() func([]int) int {
	most := 0
	return func(dice []int) int {
		most = max(most, right(dice))
		return most
	}
}

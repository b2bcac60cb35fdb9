package engine_test

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

var errBroken = errors.New("broken")

func right(dice []int) int {
	answer, _ := memo.Solve(dice)
	return answer
}

var table = sync.OnceValue(func() game.Table { return game.True.Table(1) })

// lookUp is a right solver of ten dice that can be proven in a moment.
func lookUp(dice []int) int { return int(table()[game.InputOf(dice)]) }

func planted(t *testing.T, ids ...string) func([]int) int {
	t.Helper()
	return faults.Game(solvertest.Faults(t, ids...)...).Answer
}

func solverOf(solve func([]int) int) engine.Solver {
	return engine.Solver{Name: "s", MinDice: 1, Solve: func(dice []int) (int, error) { return solve(dice), nil }}
}

// onAFour is right, except that it misbehaves when the dice hold a 4.
func onAFour(misbehave func() (int, error)) engine.Solver {
	return engine.Solver{Name: "s", MinDice: 1, Solve: func(dice []int) (int, error) {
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

func failureOf(t *testing.T, err error) *engine.Failure {
	t.Helper()
	var failure *engine.Failure
	require.ErrorAs(t, err, &failure)
	return failure
}

// diceOf returns the value that a failure's command gives to YUTDIFF_DICE.
func diceOf(t *testing.T, f *engine.Failure) string {
	t.Helper()
	found := regexp.MustCompile(`YUTDIFF_DICE=['"]?([1-5][\d x/]*\d)`).FindStringSubmatch(f.Command)
	require.NotNil(t, found, f.Command)
	return found[1]
}

// After a failure, the engine runs the calling test again in fresh processes. So each
// test makes its solver first, and calls one of these before it asserts anything.

func siteOf(t *testing.T) fresh.Site { return fresh.Site{Test: t.Name(), Solver: "s"} }

// outsideAChild ends the test of a fresh process, which has done its part.
func outsideAChild(t *testing.T, err error) error {
	t.Helper()
	if fresh.IsChild() {
		t.SkipNow()
	}
	return err
}

// check runs one game as a test would, and shrinks its failure.
func check(t *testing.T, dice []int, s engine.Solver) error {
	t.Helper()
	search := engine.Search{Solver: s, Shrink: true}
	return outsideAChild(t, search.RunAt(t.Context(), siteOf(t), func(ctx context.Context) (*engine.Sighting, error) {
		return search.FirstFailure(ctx, [][]int{dice})
	}))
}

func ofTenDice(solve func([]int) int) engine.Solver {
	return engine.Solver{Name: "solve", Solve: solverOf(solve).Solve, MaxDice: game.InputDice}
}

func test(t *testing.T, solve func([]int) int) error {
	t.Helper()
	return outsideAChild(t, engine.Test(siteOf(t), ofTenDice(solve), time.Time{}))
}

func prove(t *testing.T, solve func([]int) int) error {
	t.Helper()
	sweep := engine.Sweep{Solver: ofTenDice(solve)}
	return outsideAChild(t, sweep.Prove(t.Context(), siteOf(t)))
}

// explainHere explains a failure without fresh processes.
func explainHere(ctx context.Context, search *engine.Search, failed engine.Result) *engine.Failure {
	return search.Explain(ctx, search.SightingOf(failed), fresh.Origin{})
}

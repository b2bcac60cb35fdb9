//go:build long && figures

package suite_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// A score counts the harmful solvers of one kind, and those that each set of inputs catches.
type score struct{ harmful, byFirst300, byRandom, bySuite int }

var randomGames = gen.Games(gen.Uniform, 1, 30_000, game.InputDice)

func solverOf(o solvertest.Optimised) harness.Solver {
	return harness.Solver{Name: o.Name, Solve: func(dice []int) (int, error) { return o.Solve(dice), nil }}
}

func catches(t *testing.T, games [][]int, s harness.Solver) bool {
	t.Helper()
	search := engine.Search{Solver: engine.Solver(s), Jobs: runtime.GOMAXPROCS(0)}
	results := search.Find(t.Context(), games)
	return results[len(results)-1].Failed()
}

// add reports whether the solver is harmful. One that no set catches is judged by a proof.
func (sc *score) add(t *testing.T, o solvertest.Optimised) bool {
	t.Helper()
	s := solverOf(o)
	bySuite, byRandom := catches(t, suite.Games(), s), catches(t, randomGames, s)
	if !bySuite && !byRandom && isProven(t, s) {
		t.Log("proven:", o.Name)
		return false
	}
	sc.harmful++
	if catches(t, suite.Games()[:suite.CatalogueTier], s) {
		sc.byFirst300++
	}
	if byRandom {
		sc.byRandom++
	}
	if bySuite {
		sc.bySuite++
	} else {
		t.Log("missed:", o.Name)
	}
	return true
}

func isProven(t *testing.T, s harness.Solver) bool {
	t.Helper()
	// A count that stops at its first failure, and starts no fresh process, spends no time on explaining it.
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	sweep := engine.Sweep{Solver: engine.Solver(s), Jobs: runtime.GOMAXPROCS(0), Failed: func(*engine.Failure) { stop() }}
	failure, err := sweep.Count(ctx, fresh.Origin{})
	require.True(t, failure != nil || err == nil, err)
	return failure == nil
}

// addBound raises the bound's parameter until it is proven harmless.
func (sc *score) addBound(t *testing.T, b solvertest.Bound) {
	t.Helper()
	for _, order := range solvertest.Orders {
		for c := b.From; c <= b.To; c += b.Step {
			if !sc.add(t, b.With(order, c)) {
				break
			}
		}
	}
}

func (sc score) row(kind string) string {
	return fmt.Sprintf("| %s | %d | %d | %d | %d |\n", kind, sc.harmful, sc.byFirst300, sc.byRandom, sc.bySuite)
}

func TestFigureBoundsOfPointsADieCaught(t *testing.T) {
	var sc score
	for _, fewest := range []int{2, 4, 6, 8} {
		sc.addBound(t, solvertest.PointsADie(fewest))
	}
	solvertest.RequireInDocs(t, sc.row("so many points a die, from 2, 4, 6 or 8 dice left"))
}

func TestFigureOtherBoundsCaught(t *testing.T) {
	var sc score
	for _, b := range solvertest.OtherBounds {
		sc.addBound(t, b)
	}
	solvertest.RequireInDocs(t, sc.row("seven other shapes of bound"))
}

func TestFigureBadMemoKeysCaught(t *testing.T) {
	var sc score
	for _, o := range solvertest.BadKeys() {
		sc.add(t, o)
	}
	solvertest.RequireInDocs(t, sc.row("memo keys that drop or truncate a field"))
}

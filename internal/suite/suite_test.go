package suite_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestItBeginsWithTheSamplesAndItsAnswersAreRight(t *testing.T) {
	assert.LessOrEqual(t, len(suite.Cases()), 2000)
	for i, sample := range solvertest.GroundTruth(t)[:suite.Samples] {
		assert.Equal(t, sample.String(), suite.Cases()[i].String())
	}
	for _, c := range suite.Cases() {
		answer, err := memo.Solve(c.Dice)
		require.NoError(t, err)
		require.Equal(t, answer, c.Want, "%v", c.Where)
	}
}

func TestEachTierCatchesItsFaults(t *testing.T) {
	inputs := suite.Inputs()
	assert.Greater(t, len(suite.Harmful()), 5000)
	for _, f := range suite.Harmful() {
		within := cmp.Or(map[faults.Family]int{faults.Named: suite.NamedTier, faults.SearchMistake: suite.CommonTier}[f.Family], suite.CatalogueTier)
		assert.GreaterOrEqual(t, f.FirstCatch(inputs[:within]), 0, "%s gets through the first %d", f.ID, within)
	}
}

// The totals are those of an independent enumeration of all best plays of all inputs.
func TestItNeedsEveryNeededMove(t *testing.T) {
	count := func(inputs []game.Input) (plain, all int) {
		needed := map[game.MoveInContext]bool{}
		for _, in := range inputs {
			for _, move := range game.Needs(in) {
				if !needed[move] && move.Plain() {
					plain++
				}
				needed[move] = true
			}
		}
		return plain, len(needed)
	}
	plain, all := count(suite.Inputs())
	assert.Equal(t, 182, plain)
	assert.Equal(t, 5413, all)
}

// Regenerating the suite proves them all; this is the quick version.
func TestASampleOfHarmlessFaultsChangesNoAnswer(t *testing.T) {
	for some := range slices.Chunk(faults.Where(suite.Harmless), 50) {
		assert.Zero(t, faults.Expose(some[0]).Inputs, some[0].ID)
	}
}

// Each is the least harmful bound of its kind: with one point more a die, it is right on every input.
func TestItCatchesBoundsThatAreOnlyJustUnsound(t *testing.T) {
	for fewestDice, points := range map[int]int{2: 38, 4: 37, 6: 35} {
		for _, order := range solvertest.Orders {
			s := solvertest.PointsADie(fewestDice).With(order, points)
			assert.True(t, slices.ContainsFunc(suite.Cases(), func(c cases.Case) bool { return s.Solve(c.Dice) != c.Want }), s.Name)
		}
	}
}

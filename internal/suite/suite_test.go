package suite_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestItBeginsWithTheSamplesAndItsAnswersAreRight(t *testing.T) {
	assert.LessOrEqual(t, len(suite.Cases()), 1500)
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
		within := len(inputs)
		if f.Family == faults.Named {
			within = suite.NamedTier
		} else if f.Family.IsSlip() {
			within = suite.CommonTier
		}
		assert.GreaterOrEqual(t, f.FirstCatch(inputs[:within]), 0, "%s gets through the first %d", f.ID, within)
	}
}

// The totals are those of an independent enumeration of all best plays of all inputs.
func TestEachTierNeedsItsMoves(t *testing.T) {
	count := func(inputs []game.Input) (plain, all int) {
		needed := map[game.Context]bool{}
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
	plain, _ := count(suite.Inputs()[:suite.CommonTier])
	assert.Equal(t, 182, plain)
	_, all := count(suite.Inputs())
	assert.Equal(t, 5413, all)
}

// Regenerating the suite proves them all; this is the quick version.
func TestASampleOfHarmlessFaultsChangesNoAnswer(t *testing.T) {
	for some := range slices.Chunk(faults.Where(suite.Harmless), 20) {
		assert.Zero(t, faults.Expose(some[0]).Inputs, some[0].ID)
	}
}

func TestSuggestedInputsCloseEveryHole(t *testing.T) {
	tests := slices.Clone(suite.Cases()[:suite.Samples])
	tests[1].Want++
	tests = append(tests, cases.Answered([]int{1}, 2))
	grade, err := suite.GradeTests(t.Context(), tests, 2)
	require.NoError(t, err)
	assert.Equal(t, []suite.WrongAnswer{{Case: tests[1], Right: 133}}, grade.WrongAnswers)
	assert.Equal(t, 1, grade.OtherLengths)
	assert.Contains(t, faults.IDs(grade.Missed), "finished-piece-passes")
	assert.NotContains(t, faults.IDs(grade.Missed), "routes-never-meet")
	assert.Less(t, len(grade.Suggested), len(suite.Cases())/4)

	grade, err = suite.GradeTests(t.Context(), slices.Concat(suite.Cases()[:suite.Samples], grade.Suggested), 2)
	require.NoError(t, err)
	assert.True(t, grade.Perfect())
}

func TestALargeSetIsGradedToItsEnd(t *testing.T) {
	rare := solvertest.Faults(t, "finished-piece-passes")[0]
	inputs := slices.DeleteFunc(suite.Inputs(), func(in game.Input) bool { return rare.FirstCatch([]game.Input{in}) == 0 })
	inputs = append(inputs, parallel.Map(gen.Games(gen.Mostly(1), 1, 6000, game.InputDice), 1, game.InputOf)...)
	assert.Contains(t, suite.Missed(t.Context(), inputs, 2), rare)
	assert.NotContains(t, suite.Missed(t.Context(), append(inputs, faults.Expose(rare).Simplest), 2), rare)
}

func TestExportsReadBackAndAreNeverOverwrittenSilently(t *testing.T) {
	for format, first := range map[string]string{"oj": "sample-1.out", "kattis": "data/sample/sample-1.ans"} {
		dir, layout := t.TempDir(), suite.Layouts[format]
		require.NoError(t, suite.Export(dir, layout, 6, false))
		imported, err := suite.Import(dir, func(note string) { t.Error(note) })
		require.NoError(t, err)
		assert.Equal(t, parallel.Map(suite.Cases()[:6], 1, cases.Case.String), parallel.Map(imported, 1, cases.Case.String))

		require.NoError(t, os.WriteFile(filepath.Join(dir, first), []byte("1\n"), 0o600))
		require.ErrorContains(t, suite.Export(dir, layout, 8, false), "nothing was written")
		imported, err = suite.Import(dir, nil)
		require.NoError(t, err)
		assert.Len(t, imported, 6)
		assert.Equal(t, 1, imported[0].Want)

		require.NoError(t, suite.Export(dir, layout, 8, true))
		imported, err = suite.Import(dir, nil)
		require.NoError(t, err)
		assert.Equal(t, 190, imported[0].Want)
	}
}

package testset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestSuggestedInputsCloseEveryHole(t *testing.T) {
	tests := slices.Clone(suite.Cases()[:suite.Samples])
	tests[1].Want++
	tests = append(tests, cases.Answered([]int{1}, 2))
	grade, err := testset.GradeTests(t.Context(), tests, 2)
	require.NoError(t, err)
	assert.Equal(t, []testset.WrongAnswer{{Case: tests[1], Right: 133}}, grade.WrongAnswers)
	assert.Equal(t, 1, grade.OtherLengths)
	assert.Contains(t, faults.IDs(grade.Missed), "finished-piece-passes")
	assert.NotContains(t, faults.IDs(grade.Missed), "routes-never-meet")
	assert.Less(t, len(grade.Suggested), len(suite.Cases())/4)

	grade, err = testset.GradeTests(t.Context(), slices.Concat(suite.Cases()[:suite.Samples], grade.Suggested), 2)
	require.NoError(t, err)
	assert.True(t, grade.Perfect())
}

func TestALargeSetIsGradedToItsEnd(t *testing.T) {
	rare := solvertest.Faults(t, "finished-piece-passes")[0]
	inputs := slices.DeleteFunc(suite.Inputs(), func(in game.Input) bool { return rare.FirstCatch([]game.Input{in}) == 0 })
	inputs = append(inputs, game.InputsOf(gen.Games(gen.Mostly(1), 1, 12_000, game.InputDice))...)
	assert.Contains(t, testset.Missed(t.Context(), inputs, 2), rare)
	assert.NotContains(t, testset.Missed(t.Context(), append(inputs, faults.Expose(rare).Simplest), 2), rare)
}

func TestExportsReadBackAndAreNeverOverwrittenSilently(t *testing.T) {
	for format, first := range map[string]string{"oj": "sample-1.out", "kattis": "data/sample/sample-1.ans"} {
		dir, layout := t.TempDir(), testset.Layouts[format]
		require.NoError(t, testset.Export(dir, layout, 6, false))
		imported, err := testset.Import(t.Context(), dir, func(note string) { t.Error(note) })
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprint(suite.Cases()[:6]), fmt.Sprint(imported))

		require.NoError(t, os.WriteFile(filepath.Join(dir, first), []byte("1\n"), 0o600))
		require.ErrorContains(t, testset.Export(dir, layout, 8, false), "nothing was written")
		imported, err = testset.Import(t.Context(), dir, nil)
		require.NoError(t, err)
		assert.Len(t, imported, 6)
		assert.Equal(t, 1, imported[0].Want)

		require.NoError(t, testset.Export(dir, layout, 8, true))
		imported, err = testset.Import(t.Context(), dir, nil)
		require.NoError(t, err)
		assert.Equal(t, 190, imported[0].Want)
	}
}

func TestImportIgnoresWhatOjAndKattisIgnore(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"data/sample/1.in": {Data: []byte("5 1")}, "data/sample/1.ans": {Data: []byte("23")},
		"data/sample/._1.in": {Data: []byte("\x00\x05")}, ".git/a.in": {Data: []byte("x")}, "data/invalid_input/1.in": {Data: []byte("7")},
	}))
	imported, err := testset.Import(t.Context(), dir, func(note string) { t.Error(note) })
	require.NoError(t, err)
	assert.Equal(t, "[5 1 -> 23]", fmt.Sprint(imported))
}

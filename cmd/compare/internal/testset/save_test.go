package testset_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

func utf16LE(s string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestSaveKeepsEveryByteAndAddsNoDuplicate(t *testing.T) {
	for before, after := range map[string]string{
		"":                        "5 5 -> 40\n",
		"title\n# mine\n[1, 2]":   "title\n# mine\n[1, 2]\n5 5 -> 40\n",
		"55\n":                    "55\n",
		utf16LE("\ufeff1 2 \r\n"): utf16LE("\ufeff1 2 \r\n5 5 -> 40\r\n"),
	} {
		path := filepath.Join(t.TempDir(), "cases.txt")
		require.NoError(t, os.WriteFile(path, []byte(before), 0o600))
		for _, wantAdded := range []bool{before != after, false} {
			added, err := testset.Save(t.Context(), path, cases.Answered([]int{5, 5}, 40))
			require.NoError(t, err)
			assert.Equal(t, wantAdded, added == 1)
		}
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, after, string(saved))
	}
}

func TestSaveRefusesAFileThatItWouldSpoil(t *testing.T) {
	for before, want := range map[string]string{"1\n2\n": "would change how the rest is read", "1 2\nint main": "is not a die"} {
		path := filepath.Join(t.TempDir(), "cases.txt")
		require.NoError(t, os.WriteFile(path, []byte(before), 0o600))
		_, err := testset.Save(t.Context(), path, cases.Answered([]int{5, 5}, 40))
		require.ErrorContains(t, err, want)
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before, string(saved))
	}
}

func TestSimultaneousSavesLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cases.txt")
	parallel.Each(20, 20, func(i int) {
		_, err := testset.Save(t.Context(), path, cases.Case{Dice: game.Input(i).Dice()})
		assert.NoError(t, err)
	})
	saved, err := testset.Saved(t.Context(), path)
	require.NoError(t, err)
	assert.Len(t, saved, 20)
}

func TestLoadingStopsAtCtrlC(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cases.txt")
	require.NoError(t, os.WriteFile(path, []byte("1 2\n"), 0o600))
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, err := testset.Saved(ctx, path)
	require.ErrorIs(t, err, context.Canceled)
}

func TestSaveAddsAProperRowToASheet(t *testing.T) {
	for before, added := range map[string]string{
		"no,d2,d1,answer,notes\r\n1,1,2,10,\"a\r\nb\"\r\n": "2,1,5,23,\r\n",
		"name\tdice\nfirst\t22\n":                          "\t5 1\n",
		"d1;d2\n":                                          "5;1\n",
		"2,2\n":                                            "5,1\n",
		"2,2 -> 12\n":                                      "5 1 -> 23\n",
	} {
		path := filepath.Join(t.TempDir(), "cases.csv")
		require.NoError(t, os.WriteFile(path, []byte(before), 0o600))
		_, err := testset.Save(t.Context(), path, cases.Answered([]int{5, 1}, 23))
		require.NoError(t, err, before)
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before+added, string(saved))
	}
}

func TestSaveStartsANewSheetWithAHeader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cases.csv")
	_, err := testset.Save(t.Context(), path, cases.Answered(game.Input(0).Dice(), 133))
	require.NoError(t, err)
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "d1,d2,d3,d4,d5,d6,d7,d8,d9,d10,answer\n1,1,1,1,1,1,1,1,1,1,133\n", string(saved))
}

func TestASheetWithoutRoomForTenDiceIsRefusedBeforehand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cases.csv")
	require.NoError(t, testset.CheckSave(t.Context(), path))
	assert.NoFileExists(t, path)
	require.NoError(t, os.WriteFile(path, []byte("d1,d2\n5,1\n"), 0o600))
	require.ErrorContains(t, testset.CheckSave(t.Context(), path), "its header has 2 columns of dice")
}

package fuzz_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// simplestFailing tries every game, in order of simplicity.
func simplestFailing(s harness.Solver) []int {
	for n, games := 1, game.MaxDie; ; n, games = n+1, games*game.MaxDie {
		for in := range game.Input(games) {
			if dice := in.Dice()[game.InputDice-n:]; s.Run(dice).Failed() {
				return dice
			}
		}
	}
}

func TestGopterFindsAPlantedBugAndShrinksItToTheExactMinimum(t *testing.T) {
	for id, minimum := range map[string][]int{"no-shortcut-10": {5, 1}, "score-10-as-11": {5}, "shortcut-step-is-free": {5, 1}} {
		planted := solvertest.Planted(t, id)
		require.Equal(t, minimum, simplestFailing(planted), id)
		for seed := range int64(10) {
			agrees := func(dice []int) bool { return !planted.Run(dice).Failed() }
			result := prop.ForAll(agrees, fuzz.Dice(1, 12)).Check(gopter.DefaultTestParametersWithSeed(seed))
			require.Equal(t, gopter.TestFailed, result.Status, "%s, seed %d", id, seed)
			assert.Equal(t, minimum, result.Args[0].Arg, "%s, seed %d, from %v", id, seed, result.Args[0].OrigArg)
		}
	}
}

// releasedCorpus is a file that the first release's fuzzing saved. Never regenerate it.
var releasedCorpus = filepath.Join("testdata", "release-1", "FuzzAgree", "add312c28260fd4f")

func TestACorpusFileOfTheFirstReleaseKeepsItsMeaning(t *testing.T) {
	all, err := cases.ReadFile(t.Context(), releasedCorpus, func(note string) { t.Error(note) })
	require.NoError(t, err)
	assert.Equal(t, "[2 1 2 1 4 1 1 1 1 4]", fmt.Sprint(all))
}

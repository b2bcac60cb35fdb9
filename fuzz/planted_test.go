package fuzz

import (
	"testing"

	"github.com/leanovate/gopter"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// simplestFailing tries every game, in order of simplicity.
func simplestFailing(holds func([]int) error) []int {
	for n, games := 1, game.MaxDie; ; n, games = n+1, games*game.MaxDie {
		for in := range game.Input(games) {
			if dice := in.Dice()[game.InputDice-n:]; holds(dice) != nil {
				return dice
			}
		}
	}
}

func TestGopterFindsAPlantedBugAndShrinksItToTheExactMinimum(t *testing.T) {
	for id, minimum := range map[string][]int{"no-shortcut-10": {5, 1}, "score-10-as-11": {5}, "shortcut-step-is-free": {5, 1}} {
		holds := agreement(solvertest.Planted(t, id))
		require.Equal(t, minimum, simplestFailing(holds), id)
		for seed := range int64(10) {
			result := forAll(seed, 100, genDice(gen.Mixed, 1, 12), holds)
			require.Equal(t, gopter.TestFailed, result.Status, "%s, seed %d", id, seed)
			assert.Equal(t, minimum, result.Args[0].Arg, "%s, seed %d, from %v", id, seed, result.Args[0].OrigArg)
		}
	}
}

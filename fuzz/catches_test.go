package fuzz

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// In a test the judge would catch these faults too, so each property but the first sees the answers alone here.
func TestEachPropertyCatchesAPlantedFault(t *testing.T) {
	catches := map[string][]string{
		"AgreesWithTheArbiter":            {"no-shortcut-10", "routes-never-meet", "three-pieces", "finished-piece-passes"},
		"OneMoreDieAddsNothingToForty":    {"finish-scores-42"},
		"TooManyPipsCannotBePlayed":       {"finished-piece-passes"},
		"NoPositionMidGameBeatsTheAnswer": {"pieces-block-passing"},
	}
	for i, p := range properties {
		require.Contains(t, catches, p.name)
		for _, id := range catches[p.name] {
			faulty, random := faults.Game(solvertest.Faults(t, id)...), gen.Seeded(1)
			falsified := false
			answer := func(dice []int) int {
				falsified = i == 0 && faulty.Answer(dice) != game.True.Answer(dice)
				return faulty.Answer(dice)
			}
			for n := p.lengths.Shortest; n <= p.lengths.Longest; n++ {
				for played := 0; played < p.games(n) && !falsified; played++ {
					falsified = p.holds(answer, gen.Mixed(random, n), random) != "" || falsified
				}
			}
			assert.True(t, falsified, "%s lets %s through", p.name, id)
		}
	}
}

package game_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
)

func TestASolutionGivesTheAnswersOfItsVariants(t *testing.T) {
	r, byFamily := gen.Seeded(1), map[faults.Family][]*faults.Fault{}
	for _, f := range faults.All() {
		byFamily[f.Family] = append(byFamily[f.Family], f)
	}
	draw := func() *faults.Fault {
		family := faults.Families[r.IntN(len(faults.Families))]
		if family == faults.SearchMistake {
			return byFamily[family][0] // the others are slow
		}
		members := byFamily[family]
		return members[r.IntN(len(members))]
	}
	for range 150 {
		edits := []*faults.Fault{draw(), draw()}
		base := faults.Game(edits...)
		for _, dice := range gen.Games(gen.Mixed, r.Uint64(), 4, game.InputDice) {
			solution := base.Solve(dice)
			require.Equal(t, base.Answer(dice), solution.Answer())
			for range 40 {
				more := slices.Concat(edits[r.IntN(8)/7:], []*faults.Fault{draw()}) // now and then, one is replaced
				variant, low := faults.Game(more...).VariantOf(base), 100+r.IntN(150)
				want := min(max(variant.Answer(dice), low), low+40)
				require.Equal(t, want, solution.AnswerWithin(&variant, low, low+40), "%v from %v on %v", faults.IDs(more), faults.IDs(edits), dice)
			}
		}
	}
}

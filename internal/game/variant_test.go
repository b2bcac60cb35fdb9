package game_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// faultPools holds each family, less the faults that are slow to answer. One more
// pool holds those that leave games unplayable or unfinished, which are the hard cases.
func faultPools(t *testing.T) [][]*faults.Fault {
	t.Helper()
	pools := [][]*faults.Fault{solvertest.Faults(t,
		"play-may-stop-early", "one-piece", "two-pieces", "finishing-forbidden", "overshoot-forbidden", "blocked-move-passes", "finished-piece-passes")}
	for _, family := range faults.Families {
		members := faults.In(family)
		if family == faults.SearchMistake {
			members = slices.DeleteFunc(members, func(f *faults.Fault) bool { return faults.Game(f).Slow() })
		}
		pools = append(pools, members)
	}
	return pools
}

func drawFault(r *rand.Rand, pools [][]*faults.Fault) *faults.Fault {
	pool := pools[r.IntN(len(pools))]
	if r.IntN(4) == 0 {
		pool = pools[0]
	}
	return pool[r.IntN(len(pool))]
}

func TestASolutionGivesTheAnswersOfItsVariants(t *testing.T) {
	r, pools := gen.Seeded(1), faultPools(t)
	unplayable := 0
	for range 600 {
		var baseFaults []*faults.Fault
		for range 1 + r.IntN(4) {
			baseFaults = append(baseFaults, drawFault(r, pools))
		}
		base := faults.Game(baseFaults...)
		dice := gen.Mixed(r, game.InputDice)
		solution := base.Solve(dice)
		require.Equal(t, base.BestPlay(dice).Score(), solution.Answer(), "%v on %v", faults.IDs(baseFaults), dice)
		if solution.Answer() == 0 {
			unplayable++
		}

		for range 20 {
			kept := baseFaults
			if r.IntN(8) == 0 {
				kept = baseFaults[1:]
			}
			variantFaults := append(slices.Clone(kept), drawFault(r, pools))
			variant := faults.Game(variantFaults...).VariantOf(base)
			answer := variant.Answer(dice)
			about := fmt.Sprintf("%v from %v on %v", faults.IDs(variantFaults), faults.IDs(baseFaults), dice)

			for _, output := range []int{answer, answer - 1, answer + 1, solution.Answer(), 0, -1, math.MinInt, 1 << 15, math.MaxInt - 1, math.MaxInt} {
				require.Equal(t, output == answer, solution.Answers(&variant, output), "%d for %s", output, about)
			}
			low := r.IntN(350) - 60
			high := low + r.IntN(100)
			require.Equal(t, min(max(answer, low), high), solution.AnswerWithin(&variant, low, high), "%d to %d for %s", low, high, about)
		}
	}
	require.Greater(t, unplayable, 10, "too few of the games had no legal play")
}

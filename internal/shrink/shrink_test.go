package shrink_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/shrink"
)

func TestCandidatesAreValidAndSimpler(t *testing.T) {
	for _, dice := range gen.Games(gen.Mixed, 1, 100, 9) {
		for candidate := range shrink.Candidates(dice, 7) {
			require.NoError(t, game.CheckDice(candidate))
			require.GreaterOrEqual(t, len(candidate), 7)
			require.Negative(t, cmp.Or(len(candidate)-len(dice), slices.Compare(candidate, dice)), "%v from %v", candidate, dice)
		}
	}
}

func TestMinimizeReachesTheExactMinimum(t *testing.T) {
	sumsToTwelve := func(dice []int) bool {
		sum := 0
		for _, die := range dice {
			sum += die
		}
		return sum >= 12
	}
	for _, dice := range gen.Games(gen.Mixed, 1, 100, 12) {
		assert.Equal(t, []int{2, 5, 5}, shrink.Minimize(dice, 1, sumsToTwelve), "%v", dice)
		assert.Equal(t, []int{1, 1, 1, 1, 1, 1, 1, 1, 1, 3}, shrink.Minimize(dice, 10, sumsToTwelve), "%v", dice)
	}
}

package shrink_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/shrink"
)

func TestASequenceShrinksToItsCause(t *testing.T) {
	cause := []int{1, 2}
	isCause := func(dice []int) bool { return slices.Equal(dice, cause) }
	games := slices.Insert(gen.Games(gen.Uniform, 1, 3000, 3), 3000-511, cause)
	for want, fails := range map[string]func([][]int) bool{
		"1 2":     func(games [][]int) bool { return slices.ContainsFunc(games, isCause) },
		"4 x700":  func(games [][]int) bool { return len(games) >= 700 },
		"4 x3001": func(games [][]int) bool { return len(games) == 3001 },
		"1 2 / 5 x255": func(games [][]int) bool {
			at := slices.IndexFunc(games, isCause)
			return at >= 0 && (len(games)-at)%256 == 0
		},
	} {
		t.Run(want, func(t *testing.T) {
			runs := 0
			shrunk := shrink.Sequence(t.Context(), games, [][]int{{4}, {5}}, func(games [][]int) bool {
				runs++
				return fails(games)
			})
			assert.Equal(t, want, cases.FormatSequence(shrunk))
			assert.Less(t, runs, 70, "each run is a process")
		})
	}
}

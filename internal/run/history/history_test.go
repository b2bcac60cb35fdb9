package history_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/run/history"
)

func TestAShortHistoryIsWhole(t *testing.T) {
	games := [][]int{{1}, {}, {5, 4, 3}}
	h := new(history.History)
	for _, dice := range games {
		h.Add(dice)
	}
	assert.Equal(t, history.Of(games), h.Past())
	assert.True(t, h.Past().IsWhole())
}

func TestALongHistoryKeepsItsLatestGamesAndCountsAll(t *testing.T) {
	games := gen.Games(gen.Uniform, 1, 3*history.Capacity, 10)
	h := new(history.History)
	h.Add([]int{1, 2}) // so that a game straddles the end of the ring
	for _, dice := range games {
		h.Add(dice)
	}
	past := h.Past()
	assert.Equal(t, 1+len(games), past.Calls)
	assert.False(t, past.IsWhole())
	require.Greater(t, len(past.Games), history.Capacity-20)
	assert.True(t, assert.ObjectsAreEqual(games[len(games)-len(past.Games):], past.Games))
}

func TestGamesBeforeAGapAreForgotten(t *testing.T) {
	h := new(history.History)
	h.Add([]int{1})
	h.Skip(5)
	h.Add([]int{2})
	assert.Equal(t, history.Past{Games: [][]int{{2}}, Calls: 7}, h.Past())
}

package engine

import (
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/shrink"
)

// A table is often cleared by counting up a generation, and an entry is valid if it
// bears the current one. When a small counter comes round, entries of long ago are
// valid again. No order of different games shows that, since each overwrites the last.
const (
	shortPeriod = 1 << 8
	longPeriod  = 1 << 16
)

// wrapAround returns inputs in which a game meets the entries that were left a period ago.
//
// Four games are played, each with another first die, so that they share few
// entries. A long streak of a cheap game leaves those entries alone. Then two of
// the games come again, which a table of visited positions takes as done. Two come
// with another ending, for which a memo gives the old score. One of each pair comes
// a call sooner, for a counter that skips zero.
func wrapAround(period int) []game.Input {
	inputs := slices.Repeat([]game.Input{game.InputOf([]int{5, 5, 5, 5, 5, 5, 5, 5, 5, 5})}, period+4)
	for i, visit := range []struct {
		first, second []int
		distance      int
	}{
		{[]int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2}, []int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2}, period - 1},
		{[]int{2, 1, 1, 2, 1, 1, 2, 1, 1, 1}, []int{2, 1, 1, 2, 1, 1, 2, 1, 1, 4}, period - 1},
		{[]int{3, 3, 4, 3, 3, 4, 3, 3, 4, 3}, []int{3, 3, 4, 3, 3, 4, 3, 3, 4, 3}, period},
		{[]int{4, 4, 2, 4, 4, 2, 4, 4, 2, 4}, []int{4, 4, 2, 4, 4, 2, 4, 4, 2, 1}, period},
	} {
		inputs[i] = game.InputOf(visit.first)
		inputs[i+visit.distance] = game.InputOf(visit.second)
	}
	return inputs
}

// periodBehind returns the period of the counter that would come round after so many games, or 0.
func periodBehind(earlier int) int {
	for _, period := range shrink.Periods {
		// A counter may start at one, or skip zero.
		if period-2 <= earlier && earlier <= period {
			return period
		}
	}
	return 0
}

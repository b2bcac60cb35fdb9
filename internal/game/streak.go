package game

import "slices"

// MostInSequence is the most games that a written sequence may have.
const MostInSequence = 1_000_000

// A Streak is one game, played some number of times in a row.
type Streak struct {
	Dice  []int
	Times int
}

// StreaksOf joins the games that are the same as their neighbours.
func StreaksOf(games [][]int) (streaks []Streak) {
	for _, dice := range games {
		if last := len(streaks) - 1; last >= 0 && slices.Equal(streaks[last].Dice, dice) {
			streaks[last].Times++
		} else {
			streaks = append(streaks, Streak{dice, 1})
		}
	}
	return streaks
}

// Unroll is the inverse of StreaksOf.
func Unroll(streaks ...Streak) (games [][]int) {
	for _, streak := range streaks {
		games = append(games, slices.Repeat([][]int{streak.Dice}, streak.Times)...)
	}
	return games
}

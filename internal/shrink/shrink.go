// Package shrink makes a failing game simpler. A game is simpler than another
// if it has fewer dice, or as many and a smaller die where they first differ.
package shrink

import (
	"fmt"
	"iter"
	"slices"
)

// Minimize returns a game that fails, as dice does, and none of whose
// Candidates fails. It tries no game twice.
func Minimize(dice []int, minDice int, fails func(dice []int) bool) []int {
	tried := map[string]bool{}
	for improved := true; improved; {
		improved = false
		for candidate := range Candidates(dice, minDice) {
			key := fmt.Sprint(candidate)
			if tried[key] {
				continue
			}
			tried[key] = true
			improved = fails(candidate)
			if improved {
				dice = candidate
				break
			}
		}
	}
	return dice
}

// Candidates yields simpler games of at least minDice dice, boldest first.
func Candidates(dice []int, minDice int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		try := func(at, count int, with ...int) bool {
			return yield(slices.Concat(dice[:at], with, dice[at+count:]))
		}
		_ = dropRuns(dice, minDice, try) && mergePairs(dice, minDice, try) && lowerEach(dice, try) && lowerPairs(dice, try)
	}
}

// An edit offers the game with count dice replaced, and reports whether to go on.
type edit func(at, count int, with ...int) bool

func dropRuns(dice []int, minDice int, try edit) bool {
	for size := len(dice) - minDice; size > 0; size /= 2 {
		for at := len(dice) - size; at >= 0; at -= size {
			if !try(at, size) {
				return false
			}
		}
	}
	return true
}

// mergePairs joins two dice into one that carries a piece just as far.
func mergePairs(dice []int, minDice int, try edit) bool {
	for at := 0; at+1 < len(dice) && len(dice) > minDice; at++ {
		if sum := dice[at] + dice[at+1]; sum <= 5 && !try(at, 2, sum) {
			return false
		}
	}
	return true
}

func lowerEach(dice []int, try edit) bool {
	for at, die := range dice {
		for lower := 1; lower < die; lower++ {
			if !try(at, 1, lower) {
				return false
			}
		}
	}
	return true
}

// lowerPairs moves pips on to the next die. A failure often needs a piece on
// one exact square, which lowering a single die would spoil.
func lowerPairs(dice []int, try edit) bool {
	for at := 0; at+1 < len(dice); at++ {
		sum := dice[at] + dice[at+1]
		for lower := max(1, sum-5); lower < dice[at]; lower++ {
			if !try(at, 2, lower, sum-lower) {
				return false
			}
		}
	}
	return true
}

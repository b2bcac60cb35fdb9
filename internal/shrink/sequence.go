package shrink

import (
	"fmt"
	"slices"
)

// Sequence returns games that fail, as the games given do, and from which no one
// can be dropped. It drops long runs first, the earliest first, and tries no sequence twice.
func Sequence(games [][]int, fails func(games [][]int) bool) [][]int {
	tried := map[string]bool{}
	stillFails := func(candidate [][]int) bool {
		key := fmt.Sprint(candidate)
		if tried[key] {
			return false
		}
		tried[key] = true
		return fails(candidate)
	}
	// Most often the last game is all that matters.
	if len(games) > 1 && stillFails(games[len(games)-1:]) {
		games = games[len(games)-1:]
	}
	for size := len(games); size > 0; size /= 2 {
		for at := 0; at < len(games); {
			end := min(at+size, len(games))
			candidate := slices.Concat(games[:at], games[end:])
			if stillFails(candidate) {
				games = candidate
			} else {
				at = end
			}
		}
	}
	return games
}

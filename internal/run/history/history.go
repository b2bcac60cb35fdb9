// Package history keeps the games that a solver has been given. When a failure
// does not show on its own game, the cause is looked for among them.
package history

import (
	"bytes"
	"slices"
)

const (
	// Capacity is how many ten-dice games are kept: enough for a counter of 16 bits to come round.
	Capacity = 110_000
	// Each die takes a byte, and a zero ends each game.
	ringSize = 11 * Capacity
	// margin is more than a game of a fuzz worker takes, which may be killed in the middle of Add.
	margin = 128
)

// A History keeps the latest games, and counts all. It holds no pointer, so it
// can lie in mapped memory. The zero value is empty.
type History struct {
	calls   uint64
	written uint64 // bytes, since the last Skip
	ring    [ringSize]byte
}

// A Past is what is known of a solver's earlier calls.
type Past struct {
	Games [][]int // the latest, oldest first
	Calls int     // all, those of Games included
}

// Of returns the past of a solver that has been given these games and no others.
func Of(games [][]int) Past { return Past{Games: games, Calls: len(games)} }

// IsWhole reports whether every game is known.
func (p Past) IsWhole() bool { return len(p.Games) == p.Calls }

// Add notes a call. The dice must be valid.
func (h *History) Add(dice []int) {
	at := h.written % ringSize
	for _, die := range dice {
		h.ring[at] = byte(die)
		at++
		if at == ringSize {
			at = 0
		}
	}
	h.ring[at] = 0
	h.written += uint64(len(dice) + 1)
	h.calls++
}

// Skip counts calls whose games will not be added. The games before them are forgotten.
func (h *History) Skip(calls int) {
	if calls > 0 {
		h.calls += uint64(calls)
		h.written = 0
	}
}

// Calls returns how many calls there have been.
func (h *History) Calls() int { return int(h.calls) }

// Past returns a copy of what is kept.
func (h *History) Past() Past {
	past := Past{Calls: h.Calls()}
	for record := range bytes.SplitAfterSeq(h.wholeGames(), []byte{0}) {
		if len(record) == 0 {
			break
		}
		dice := make([]int, len(record)-1)
		for i := range dice {
			dice[i] = int(record[i])
		}
		past.Games = append(past.Games, dice)
	}
	return past
}

// wholeGames returns the ring in order, without the game that has been partly overwritten.
func (h *History) wholeGames() []byte {
	if h.written+margin <= ringSize {
		return h.ring[:h.written]
	}
	next := h.written % ringSize
	inOrder := slices.Concat(h.ring[next:], h.ring[:next])
	_, whole, _ := bytes.Cut(inOrder[margin:], []byte{0})
	return whole
}

package diagnose

import (
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
)

// Hints is what can be said of wrong answers that no explanation fits.
type Hints struct {
	Constant  bool // every output was the same
	High, Low int  // how many answers were too high, and too low
	// Moves are needed by every failing input, and by none that passed.
	Moves []game.Context
}

// HintsFrom summarises the outputs seen.
func HintsFrom(seen []Observation) Hints {
	h := Hints{Constant: constant(seen)}
	for _, o := range seen {
		if o.Got == o.Want() {
			continue
		}
		needs := game.Needs(o.Input)
		if h.High+h.Low == 0 {
			h.Moves = needs
		}
		h.Moves = slices.DeleteFunc(h.Moves, func(c game.Context) bool { return !slices.Contains(needs, c) })
		if o.Got > o.Want() {
			h.High++
		} else {
			h.Low++
		}
	}
	for _, o := range seen {
		if len(h.Moves) > 0 && o.Got == o.Want() {
			needs := game.Needs(o.Input)
			h.Moves = slices.DeleteFunc(h.Moves, func(c game.Context) bool { return slices.Contains(needs, c) })
		}
	}
	// A move that is suspect alone says more than the same move in its contexts.
	suspects := slices.Clone(h.Moves)
	h.Moves = slices.DeleteFunc(h.Moves, func(c game.Context) bool {
		return !c.Plain() && slices.Contains(suspects, game.Context{From: c.From, Die: c.Die, Other: game.Nowhere})
	})
	return h
}

// Package view words the results that appear both on a terminal and on a page,
// so that the two say the same.
package view

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A Play is a play to be shown, perhaps with one move marked.
type Play struct {
	Title string
	Moves game.Play
	Foul  *game.Foul
	Mark  string // a word for the foul
	Lead  string // what goes before the foul's reason
}

// Marked reports whether the foul is at a turn.
func (p Play) Marked(turn int) bool { return p.Foul != nil && p.Foul.Turn == turn }

// Remark explains the foul in a sentence.
func (p Play) Remark() string {
	return fmt.Sprintf("Move %d %s %s.", p.Foul.Turn+1, p.Lead, p.Foul.Reason)
}

// BestPlay shows a best play under the true rules, or says that there is none.
func BestPlay(moves game.Play) Play {
	if len(moves) == 0 {
		return Play{Title: "No play uses every die, so the answer is 0."}
	}
	return Play{Title: fmt.Sprintf("A best play, scoring %d", moves.Score()), Moves: moves}
}

// Destination says where a move ends.
func Destination(m game.Move) string {
	if m.Passes {
		return "(stays)"
	}
	return m.To.String()
}

// Package view words the results that appear both on a terminal and on a page,
// so that the two say the same.
package view

import (
	"strconv"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// A Play is a play to be shown, perhaps with one move marked.
type Play struct {
	Title  lang.Phrase
	Moves  game.Play
	Foul   *game.Foul
	IsLost bool        // the marked move is legal, and the fault loses it
	Mark   lang.Phrase // a word for the foul
	Legend lang.Phrase // what its sign on a board stands for
	Remark lang.Phrase // a sentence on it
}

// Marked reports whether the foul is at a turn.
func (p Play) Marked(turn int) bool { return p.Foul != nil && p.Foul.Turn == turn }

// BestPlay shows a best play under the true rules, or says that there is none.
func BestPlay(moves game.Play) Play {
	if len(moves) == 0 {
		return Play{Title: lang.Say("No play uses every die, so the answer is 0.")}
	}
	return Play{Title: lang.Say("A best play, scoring %d", moves.Score()), Moves: moves}
}

// Evidence returns the legal play and the faulty one, with the move at fault marked.
func Evidence(ev faults.Evidence) []Play {
	legal := Play{Title: lang.Say("A best legal play, scoring %d", ev.Legal.Score()), Moves: ev.Legal}
	faulty := Play{Title: lang.Say("The faulty play, scoring %d", ev.Faulty.Score()), Moves: ev.Faulty}
	if len(ev.Faulty) == 0 {
		faulty.Title = lang.Say("With the fault no play uses every die, so the answer is 0.")
	}
	if ev.Lost != nil {
		legal.markLost(ev.Lost)
	}
	if ev.Illegal != nil {
		faulty.markIllegal(ev.Illegal)
	}
	return []Play{legal, faulty}
}

// markLost marks the legal move to which the faulty rules object.
func (p *Play) markLost(foul *game.Foul) {
	p.Foul, p.IsLost = foul, true
	p.Mark, p.Legend = lang.Say("refused"), lang.Say("a legal move that the fault loses")
	p.Remark = lang.Say("Move %d is legal, but with the fault %v.", foul.Turn+1, foul.Reason)
	switch foul.Kind {
	case game.Misplaced:
		p.Mark = lang.Say("misplaced")
	case game.Misscored:
		p.Mark, p.Legend = lang.Say("misscored"), lang.Say("a legal move that is scored wrongly")
	}
}

// markIllegal marks the faulty move to which the true rules object.
func (p *Play) markIllegal(foul *game.Foul) {
	p.Foul = foul
	p.Mark, p.Legend = lang.Say("illegal"), lang.Say("an illegal move")
	p.Remark = lang.Say("Move %d is illegal: %v.", foul.Turn+1, foul.Reason)
	switch {
	case foul.Turn == len(p.Moves):
		p.Remark = lang.Say("Illegal: %v.", foul.Reason)
	case foul.Kind == game.Misscored:
		p.Mark, p.Legend = lang.Say("misscored"), lang.Say("a legal move that is scored wrongly")
		p.Remark = lang.Say("Move %d is scored wrongly: %v.", foul.Turn+1, foul.Reason)
	}
}

// Destination says where a move ends.
func Destination(m game.Move) lang.Phrase {
	if m.Passes {
		return lang.Say("(stays)")
	}
	return m.To.Name()
}

// MoveHeadings names the columns of a table of moves.
var MoveHeadings = []lang.Phrase{
	lang.Say("move"), lang.Say("die"), lang.Say("piece"), lang.Say("from"), lang.Say("to"), lang.Say("points"), lang.Say("total"),
}

// Label is what is written on a square of the board.
func Label(place game.Square) lang.Phrase {
	if place.Number() == 0 {
		return place.Name()
	}
	return lang.Verbatim(strconv.Itoa(place.Number()))
}

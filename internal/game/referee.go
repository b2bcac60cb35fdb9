package game

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// A Foul is the first move of a play that breaks the rules.
type Foul struct {
	Turn    int // an index into the play; its length if the play stops early
	Reason  lang.Phrase
	Squares Set // the places concerned
	Kind    FoulKind
}

// A FoulKind says what is wrong with a move.
type FoulKind int

// The kinds.
const (
	Forbidden FoulKind = iota // it may not be made
	Misplaced                 // it ends on another square
	Misscored                 // it only earns other points
)

func (f *Foul) Error() string { return fmt.Sprintf("move %d: %v", f.Turn+1, f.Reason) }

func (f *Foul) ofKind(kind FoulKind) *Foul {
	f.Kind = kind
	return f
}

// Referee replays a play and returns its first foul, or nil if it is legal
// and claims the right points. It compares places, not routes, so it can judge
// a play that was made under other rules.
func (g *Game) Referee(dice []int, play Play) *Foul {
	p := g.Opening()
	for turn, m := range play {
		if turn == len(dice) {
			return &Foul{Turn: turn, Reason: lang.Say("no die is left")}
		}
		if foul := g.judge(p, dice[turn], m); foul != nil {
			foul.Turn = turn
			return foul
		}
		if !m.Passes {
			p[m.Piece-1] = g.Destination(p[m.Piece-1], m.Die)
		}
	}
	if len(play) < len(g.used(dice)) && !g.leniency.MayStopEarly {
		return &Foul{Turn: len(play), Reason: lang.Say("the play stops before every die is used")}
	}
	return nil
}

func (g *Game) judge(p Position, die int, m Move) *Foul {
	foul := func(reason lang.Phrase, also Square) *Foul {
		concerned := m.From.Spot().Set() | m.To.Spot().Set() | also.Spot().Set()
		return &Foul{Reason: reason, Squares: concerned & AllSquares}
	}
	if m.Die != die {
		return foul(lang.Say("the die is %d, not %d", die, m.Die), Nowhere)
	}
	if m.Piece < 1 || m.Piece > g.pieces {
		return foul(lang.Say("there is no piece %d", m.Piece), Nowhere)
	}
	from := p[m.Piece-1]
	if from.Place() != m.From.Place() {
		return foul(lang.Say("piece %d is on %v, not %v", m.Piece, from, m.From), from)
	}
	s := g.steps[die][from]
	blocker := 0 // the number of a piece that is in the way
	for other, at := range p {
		if other+1 != m.Piece && s.blockers.Has(at) {
			blocker = other + 1
		}
	}
	isLegalPass := m.Passes && m.Points == 0 && g.mayPass(from, blocker != 0)
	switch {
	case isLegalPass:
		return nil
	case from == Finish:
		return foul(lang.Say("piece %d has already finished", m.Piece), Nowhere)
	case m.Passes:
		return foul(lang.Say("the die is thrown away"), s.to)
	case s.to == Nowhere:
		return foul(lang.Say("a %d cannot be played from %v", die, from), Nowhere)
	case s.to.Place() != m.To.Place():
		return foul(lang.Say("a %d from %v ends on %v, not %v", die, from, s.to, m.To), s.to).ofKind(Misplaced)
	case blocker != 0:
		return foul(lang.Say("piece %d on %v is in the way", blocker, p[blocker-1]), p[blocker-1])
	case int(s.points) != m.Points:
		return foul(lang.Say("%v scores %d, not %d", s.to, s.points, m.Points), Nowhere).ofKind(Misscored)
	}
	return nil
}

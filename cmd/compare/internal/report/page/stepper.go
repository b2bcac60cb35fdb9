package page

import (
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// A stepper is one or two plays of the same dice, stepped through together.
type stepper struct {
	Dice  []int
	Plays []play
	Start int // how many moves have been made when the page opens
}

type play struct {
	view.Play
	Steps   []step
	Pieces  []piece
	Offence []point // the squares of the foul
}

// Sign stands beside the marked move, so that colour is not the only difference.
func (p play) Sign() string {
	if p.IsLost {
		return "◆"
	}
	return "✗"
}

type step struct {
	game.Move
	Number, Total int
	Destination   lang.Phrase
	Seat          point
	Trail         string // the points of a polyline
	Marked        bool
}

type piece struct {
	Number      int
	First, Last point
}

func newStepper(dice []int, plays []view.Play) stepper {
	s := stepper{Dice: dice}
	for _, v := range plays {
		s.Plays = append(s.Plays, layOut(v))
		if v.Foul != nil { // the faulty play comes last, so an illegal move wins
			s.Start = min(v.Foul.Turn+1, len(dice))
		}
	}
	return s
}

func layOut(v view.Play) play {
	p := play{Play: v}
	pieces := game.TrueRules().Pieces
	for _, m := range v.Moves {
		pieces = max(pieces, m.Piece)
	}
	for number := 1; number <= pieces; number++ {
		onStart := seat(game.Start, number, nil)
		p.Pieces = append(p.Pieces, piece{number, onStart, onStart})
	}
	for turn, m := range v.Moves {
		newSeat := seat(m.To, m.Piece, p.seatsOfOthers(m.Piece))
		p.Pieces[m.Piece-1].Last = newSeat
		p.Steps = append(p.Steps, step{m, turn + 1, v.Moves[:turn+1].Score(), view.Destination(m), newSeat, trail(m), v.Marked(turn)})
	}
	if v.Foul != nil {
		for place := range v.Foul.Squares.All() {
			p.Offence = append(p.Offence, spot(place))
		}
	}
	return p
}

// seatsOfOthers says where the other pieces sit after the steps so far.
func (p play) seatsOfOthers(number int) (seats []point) {
	for _, other := range p.Pieces {
		if other.Number != number {
			seats = append(seats, other.Last)
		}
	}
	return seats
}

// trail follows the arrows, or goes straight for a move that does not.
func trail(m game.Move) string {
	points := []string{spot(m.From).String()}
	if !m.Passes && game.True.Destination(m.From, m.Die) == m.To.Place() {
		for steps := 1; steps < m.Die; steps++ {
			points = append(points, spot(game.True.Destination(m.From, steps)).String())
		}
	}
	return strings.Join(append(points, spot(m.To).String()), " ")
}

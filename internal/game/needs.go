package game

import (
	"math"
	"slices"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// A MoveInContext is a move, alone or together with the square of one other piece.
type MoveInContext struct {
	From  Square
	Die   uint8
	Other Square // Nowhere for the move alone
}

// Plain reports whether c is a move alone.
func (c MoveInContext) Plain() bool { return c.Other == Nowhere }

// Name describes the move.
func (c MoveInContext) Name() lang.Phrase {
	if c.Plain() {
		return lang.Say("a %d from %v", c.Die, c.From.FullName())
	}
	return lang.Say("a %d from %v while another piece is on %v", c.Die, c.From.FullName(), c.Other.FullName())
}

// routed is the true game on the board that remembers routes.
var routed = func() *Game {
	r := TrueRules()
	r.RememberRoutes = true
	return New(r)
}()

// A Survey is what all best plays of an input have in common, under the true rules.
type Survey struct {
	Best int
	// Needs holds the moves in context that every best play makes. A program that
	// refuses one of them, and allows nothing illegal, answers this input too low.
	Needs []MoveInContext
	// ToEarn[turn] is the least that any best play earns from that turn on. A bound
	// that allows less can prune them all.
	ToEarn [InputDice]int
	// Positions[turn] is where the pieces of one best play stand before that turn.
	Positions [InputDice]Position
}

// Needs is SurveyOf(in).Needs.
func Needs(in Input) []MoveInContext { return SurveyOf(in).Needs }

// SurveyOf goes through all best plays of an input.
func SurveyOf(in Input) Survey {
	s := surveyor{search: search{game: routed, dice: in.Dice(), enough: math.MaxInt}}
	s.choosePrice()
	s.improve(0, routed.Opening(), 0)
	s.survey.Best = s.best
	s.visitBestPlays(0, routed.Opening(), 0)
	return s.survey
}

type surveyor struct {
	search
	play   [InputDice]playedMove // the one being built
	survey Survey                // its Needs are nil until a best play is found
}

// A playedMove is where a move began, and how the game stood.
type playedMove struct {
	from     Square
	others   Set
	position Position
	score    int
}

func (s *surveyor) visitBestPlays(turn int, p Position, score int) {
	if turn == len(s.dice) {
		s.takeInPlay()
		return
	}
	ifAllStay := score + s.bound(turn+1, &p)
	later := &s.profit[turn+1]
	for _, o := range s.game.options(&p, s.dice[turn], new(optionList)) {
		gain := int(o.points + later[o.to] - later[p[o.piece]])
		if ifAllStay+gain < s.best {
			continue
		}
		others := Nowhere.Set()
		for piece, at := range p {
			if piece != int(o.piece) {
				others |= at.Set()
			}
		}
		s.play[turn] = playedMove{from: p[o.piece], others: others, position: p, score: score}
		s.visitBestPlays(turn+1, p.after(o), score+int(o.points))
	}
}

func (s *surveyor) takeInPlay() {
	survey := &s.survey
	if survey.Needs == nil {
		s.takeInFirstPlay()
		return
	}
	survey.Needs = slices.DeleteFunc(survey.Needs, func(c MoveInContext) bool { return !s.made(c, InputDice) })
	for turn, move := range s.play {
		survey.ToEarn[turn] = min(survey.ToEarn[turn], s.best-move.score)
	}
}

func (s *surveyor) takeInFirstPlay() {
	survey := &s.survey
	survey.Needs = make([]MoveInContext, 0, 4*InputDice)
	for turn, move := range s.play {
		survey.ToEarn[turn] = s.best - move.score
		survey.Positions[turn] = move.position
		for other := range move.others.All() {
			c := MoveInContext{From: move.from, Die: uint8(s.dice[turn]), Other: other}
			if !s.made(c, turn) {
				survey.Needs = append(survey.Needs, c)
			}
		}
	}
}

// made reports whether c occurs in the first turns of the play being built.
func (s *surveyor) made(c MoveInContext, turns int) bool {
	for turn, move := range s.play[:turns] {
		sameMove := move.from == c.From && s.dice[turn] == int(c.Die)
		if sameMove && move.others.Has(c.Other) {
			return true
		}
	}
	return false
}

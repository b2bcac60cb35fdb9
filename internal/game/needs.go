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

// Needs returns the moves in context that every best play of an input makes
// under the true rules. A program that refuses one of them, and allows nothing
// illegal, is left with worse plays and answers this input too low.
func Needs(in Input) []MoveInContext {
	dice := in.Dice()
	n := needs{search: search{game: routed, dice: dice, enough: math.MaxInt}}
	n.choosePrice()
	n.improve(0, routed.Opening(), 0)
	n.visitBestPlays(0, routed.Opening(), 0)
	return n.common
}

type needs struct {
	search
	line   [InputDice]playedMove // of the play being built
	common []MoveInContext       // nil until a best play is found
}

// A playedMove is where a move began, and where the other pieces stood.
type playedMove struct {
	from   Square
	others Set
}

func (n *needs) visitBestPlays(turn int, p Position, score int) {
	if turn == len(n.dice) {
		n.keepCommon()
		return
	}
	ifAllStay, later := score+n.bound(turn+1, &p), &n.profit[turn+1]
	for _, o := range n.game.options(&p, n.dice[turn], new(optionList)) {
		if ifAllStay+int(o.points+later[o.to]-later[p[o.piece]]) < n.best {
			continue
		}
		others := Nowhere.Set()
		for piece, at := range p {
			if piece != int(o.piece) {
				others |= at.Set()
			}
		}
		n.line[turn] = playedMove{p[o.piece], others}
		n.visitBestPlays(turn+1, p.after(o), score+int(o.points))
	}
}

func (n *needs) keepCommon() {
	if n.common != nil {
		n.common = slices.DeleteFunc(n.common, func(c MoveInContext) bool { return !n.made(c, InputDice) })
		return
	}
	n.common = make([]MoveInContext, 0, 4*InputDice)
	for turn, move := range n.line {
		for other := range move.others.All() {
			if c := (MoveInContext{move.from, uint8(n.dice[turn]), other}); !n.made(c, turn) {
				n.common = append(n.common, c)
			}
		}
	}
}

// made reports whether c occurs in the first turns of the play being built.
func (n *needs) made(c MoveInContext, turns int) bool {
	for turn, move := range n.line[:turns] {
		if move.from == c.From && n.dice[turn] == int(c.Die) && move.others.Has(c.Other) {
			return true
		}
	}
	return false
}

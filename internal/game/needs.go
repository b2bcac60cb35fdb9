package game

import (
	"fmt"
	"slices"
)

// A Context is a move, alone or together with the square of one other piece.
type Context struct {
	From  Square
	Die   uint8
	Other Square // Nowhere for the move alone
}

// Plain reports whether c is a move alone.
func (c Context) Plain() bool { return c.Other == Nowhere }

func (c Context) String() string {
	move := fmt.Sprintf("a %d from %s", c.Die, c.From.FullName())
	if c.Plain() {
		return move
	}
	return move + " while another piece is on " + c.Other.FullName()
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
func Needs(in Input) []Context {
	dice := in.Dice()
	n := needs{search: search{game: routed, dice: dice}}
	n.price()
	n.improve(0, routed.Opening(), 0)
	n.visitBestPlays(0, routed.Opening(), 0)
	return n.common
}

type needs struct {
	search
	line   [InputDice]contexts // of the play being built
	common []Context           // nil until a best play is found
}

// contexts stands for one move with each of others.
type contexts struct {
	from   Square
	others Set
}

func (n *needs) visitBestPlays(turn int, p Position, score int) {
	if turn == len(n.dice) {
		n.keepCommon()
		return
	}
	ceiling := score + n.ceiling(turn+1, &p)
	for _, o := range n.game.options(&p, n.dice[turn], new(optionList)) {
		if n.ceilingAfter(ceiling, turn+1, &p, o) < n.best {
			continue
		}
		others := Nowhere.Set()
		for piece, at := range p {
			if piece != int(o.piece) {
				others |= at.Set()
			}
		}
		n.line[turn] = contexts{p[o.piece], others}
		n.visitBestPlays(turn+1, p.after(o), score+int(o.points))
	}
}

func (n *needs) keepCommon() {
	if n.common != nil {
		n.common = slices.DeleteFunc(n.common, func(c Context) bool { return !n.made(c, InputDice) })
		return
	}
	n.common = make([]Context, 0, 4*InputDice)
	for turn, move := range n.line {
		for other := range move.others.All() {
			if c := (Context{move.from, uint8(n.dice[turn]), other}); !n.made(c, turn) {
				n.common = append(n.common, c)
			}
		}
	}
}

// made reports whether c occurs in the first turns of the play being built.
func (n *needs) made(c Context, turns int) bool {
	for turn, move := range n.line[:turns] {
		if move.from == c.From && n.dice[turn] == int(c.Die) && move.others.Has(c.Other) {
			return true
		}
	}
	return false
}

package game

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// A Move is the use of one die.
type Move struct {
	Die      int
	Piece    int // from 1
	From, To Square
	Points   int
	Passes   bool // the die is thrown away and the piece stays
}

// A Play is a move for each die.
type Play []Move

// Score is the sum of the points that the play claims.
func (p Play) Score() int {
	score := 0
	for _, m := range p {
		score += m.Points
	}
	return score
}

// EarnedByLast is what the last n moves of the play score.
func (p Play) EarnedByLast(n int) int { return p[len(p)-n:].Score() }

// Table writes the play in English, a move a line.
func (p Play) Table() string {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "  move\tdie\tpiece\tfrom\tto\tpoints\ttotal")
	for i, m := range p {
		fmt.Fprintf(w, "\n  %d\t%d\t%d\t%v\t%v\t%d\t%d", i+1, m.Die, m.Piece, m.From, m.To, m.Points, p[:i+1].Score())
	}
	_ = w.Flush() // a strings.Builder takes everything
	return table.String()
}

// Moves lists the legal uses of a die, leaving out those that only swap the
// roles of pieces on one square.
func (g *Game) Moves(p Position, die int) []Move {
	var moves []Move
	for _, o := range g.options(&p, die, new(optionList)) {
		moves = append(moves, Move{die, int(o.piece) + 1, p[o.piece], o.to, int(o.points), o.passes})
	}
	return moves
}

// After returns the position that a move leads to.
func (p Position) After(m Move) Position {
	p[m.Piece-1] = m.To
	return p
}

// CheckDice returns an error if a die is outside 1 to 5. The methods of Game
// take only dice that pass.
func CheckDice(dice []int) error {
	for i, die := range dice {
		if die < 1 || die > MaxDie {
			return fmt.Errorf("die %d is %d, want 1 to %d", i+1, die, MaxDie)
		}
	}
	return nil
}

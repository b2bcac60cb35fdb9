package engine

import (
	"math"

	"github.com/yutdiff/yutdiff/internal/game"
)

// Lengths is a range of numbers of dice, both ends included.
type Lengths struct{ Shortest, Longest int }

// Has reports whether a game of n dice is within the range.
func (l Lengths) Has(n int) bool { return l.Shortest <= n && n <= l.Longest }

// Within returns the lengths that both ranges have.
func (l Lengths) Within(other Lengths) Lengths {
	return Lengths{max(l.Shortest, other.Shortest), min(l.Longest, other.Longest)}
}

// IsEmpty reports whether the range has no length.
func (l Lengths) IsEmpty() bool { return l.Shortest > l.Longest }

// Declared returns the lengths of the games that may be drawn for the solver, or shrunk to.
//
// Most solvers are written for ten dice alone, and would fail or hang on other games. So a
// limit that is not set is ten dice. It is open only if the other limit rules ten dice out.
func (s Solver) Declared() Lengths {
	declared := Lengths{game.InputDice, game.InputDice}
	if s.MinDice > 0 {
		declared.Shortest = s.MinDice
	} else if s.MaxDice > 0 && s.MaxDice < game.InputDice {
		declared.Shortest = 1
	}
	if s.MaxDice > 0 {
		declared.Longest = s.MaxDice
	} else if s.MinDice > game.InputDice {
		declared.Longest = math.MaxInt
	}
	return declared
}

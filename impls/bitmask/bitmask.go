// Package bitmask solves the game by branch and bound, with the occupied
// squares in one word. It is the fastest solver on ten dice, and allocates
// nothing up to MaxDice.
package bitmask

import (
	"fmt"
	"math/bits"
)

// MaxDice is the longest game that Solve answers promptly. It takes longer
// ones, at a cost that grows exponentially.
const MaxDice = 16

// longestPlay bounds the moves of any play: each piece finishes in 21 at most.
const longestPlay = pieces * 21

// Solve returns the highest score of a play that uses every die, or 0 if there
// is none. It fails if a die is outside 1 to 5.
func Solve(dice []int) (int, error) {
	for i, die := range dice {
		if die < 1 || die > 5 {
			return 0, fmt.Errorf("bitmask: die %d is %d, want 1 to 5", i+1, die)
		}
	}
	if len(dice) > longestPlay {
		return 0, nil
	}
	turns := make([]turn, MaxDice) // a constant size stays on the stack
	if len(dice) > MaxDice {
		turns = make([]turn, len(dice))
	}
	turns = turns[:len(dice)]
	plan(turns, dice)
	return search(turns), nil
}

// search goes depth first, leading piece first. Which moves survive the bound
// is close to random, so a recursive search spends most of its time on
// mispredicted branches. This one writes every move to a stack and lets
// arithmetic decide whether the stack grows.
func search(turns []turn) (best int) {
	// Each turn leaves at most three nodes behind, and 3*longestPlay+1 < 256.
	var stack [256]node
	stack[0] = opening
	for top := uint8(1); top != 0; {
		top--
		n := stack[top]
		if n.turn() >= len(turns) {
			best = max(best, n.score())
			continue
		}
		t := &turns[n.turn()]
		a, rest := leader(n & occupancy)
		b, rest := leader(rest)
		c, rest := leader(rest)
		d, _ := leader(rest)

		shortfall := best - n.score() - t.prices -
			int(t.profit[a]) - int(t.profit[b]) - int(t.profit[c]) - int(t.profit[d])
		h := t.hops
		push := func(from int) {
			stack[top] = n + h.change[from]
			top += oneIf(int(int8(t.gain[from])) > shortfall) & oneIf(n&h.blockers[from] == 0)
		}
		push(d)
		push(c)
		push(b)
		push(a)
	}
	return best
}

// leader splits off the lowest square. With none left it gives finish.
func leader(squares node) (square int, rest node) {
	return bits.TrailingZeros64(uint64(squares)) % squareRoom, squares & (squares - 1)
}

func oneIf(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

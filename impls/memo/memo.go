// Package memo solves the game by remembering what each (turn, position) is
// worth. There are only 41,979 positions, so it takes games of any length.
package memo

import (
	"fmt"
	"slices"
)

const (
	// longestPlay bounds the moves of any play: each piece finishes in 21 at most.
	longestPlay = 4 * 21
	// stuck is the worth of a state from which the dice cannot all be used.
	// It stays negative whatever a play adds to it.
	stuck = -1 << 20
	// price is about what a die earns; see estimate.
	price = 25
	// With this few dice left, working a state out is quicker than looking it up.
	cheapDice = 4
)

// Solve returns the highest score of a play that uses every die, or 0 if there
// is none. It fails if a die is outside 1 to 5.
func Solve(dice []int) (int, error) {
	for i, die := range dice {
		if die < 1 || die > 5 {
			return 0, fmt.Errorf("memo: die %d is %d, want 1 to 5", i+1, die)
		}
	}
	if len(dice) == 0 || len(dice) > longestPlay {
		return 0, nil
	}
	s := solver{dice: dice, surplus: estimate(dice), known: cache{slots: make([]slot, 256)}}
	return max(s.worth(0, [4]cell{}, 0), 0), nil
}

// A state packs the number of dice left, which is never zero, with the four
// cells in order: pieces are interchangeable.
type state uint32

func stateOf(diceLeft int, p [4]cell) state {
	a, b, c, d := state(p[0]), state(p[1]), state(p[2]), state(p[3])
	a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
	a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
	b, c = min(b, c), max(b, c)
	return state(diceLeft)<<24 | a<<18 | b<<12 | c<<6 | d
}

type solver struct {
	dice    []int
	surplus [][cells]int16
	known   cache
}

// estimate gives a bound by Lagrangian relaxation. It returns, by turn and cell,
// the most that a lone piece can keep from the remaining dice if it pays price
// for each one that it uses. In a real play the pieces share the dice and obstruct
// each other, so together they score no more than their surpluses plus the prices.
func estimate(dice []int) [][cells]int16 {
	surplus := make([][cells]int16, len(dice)+1)
	for turn, die := range slices.Backward(dice) {
		later := &surplus[turn+1]
		for from, to := range ahead[die][:goal] {
			surplus[turn][from] = max(later[from], value[to]-price+later[to])
		}
	}
	return surplus
}

// worth is the most that the dice from turn on can add, or negative if they
// cannot all be used. The caller has no use for floor or less, so the last few
// dice may answer floor in place of anything lower. What is remembered is
// always exact, because it must serve callers with any floor.
func (s *solver) worth(turn int, pieces [4]cell, floor int) int {
	diceLeft := len(s.dice) - turn
	if diceLeft <= cheapDice {
		return s.bestMove(turn, pieces, floor)
	}
	key := stateOf(diceLeft, pieces)
	if found := s.known.find(key); found.state == key {
		return int(found.worth)
	}
	exact := s.bestMove(turn, pieces, stuck)
	s.known.store(key, exact)
	return exact
}

// bestMove raises best to what the best move and the rest are worth. It leaves
// out a move only if even its estimate is no better.
func (s *solver) bestMove(turn int, pieces [4]cell, best int) int {
	diceLeft := len(s.dice) - turn
	later := &s.surplus[turn+1]
	ifAllStay := price*(diceLeft-1) + int(later[pieces[0]]+later[pieces[1]]+later[pieces[2]]+later[pieces[3]])
	for i, from := range pieces {
		to := ahead[s.dice[turn]][from]
		if from == goal || i > 0 && from == pieces[i-1] {
			continue
		}
		if ifAllStay+int(value[to]+later[to]-later[from]) <= best {
			continue
		}
		if to != goal && (to == pieces[0] || to == pieces[1] || to == pieces[2] || to == pieces[3]) {
			continue
		}
		points := int(value[to])
		if diceLeft > 1 {
			moved := pieces
			moved[i] = to
			points += s.worth(turn+1, moved, best-points)
		}
		best = max(best, points)
	}
	return best
}

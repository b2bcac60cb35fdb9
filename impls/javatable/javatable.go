// Package javatable is a port of the approach in MetroDefro's Java post: a row
// for each square, moves walked one step at a time, an array of taken squares,
// and backtracking over all four pieces with no symmetry or pruning.
//
// It is the baseline of every speed figure, so it must not be tuned.
package javatable

import "fmt"

// MaxDice is the longest game that Solve answers promptly. It takes longer
// ones, at up to four times the cost for each further die.
const MaxDice = 12

const (
	finish = 21
	none   = -1
)

var board = [33]struct{ score, next, blueNext int }{
	0: {0, 1, none},

	1: {2, 2, none}, 2: {4, 3, none}, 3: {6, 4, none}, 4: {8, 5, none}, 5: {10, 6, 22},
	6: {12, 7, none}, 7: {14, 8, none}, 8: {16, 9, none}, 9: {18, 10, none}, 10: {20, 11, 29},
	11: {22, 12, none}, 12: {24, 13, none}, 13: {26, 14, none}, 14: {28, 15, none}, 15: {30, 16, 26},
	16: {32, 17, none}, 17: {34, 18, none}, 18: {36, 19, none}, 19: {38, 20, none}, 20: {40, finish, none},

	finish: {0, finish, none},

	22: {13, 23, none}, 23: {16, 24, none}, 24: {19, 25, none}, // from blue 10
	29: {22, 30, none}, 30: {24, 25, none}, // from blue 20
	26: {28, 27, none}, 27: {27, 28, none}, 28: {26, 25, none}, // from blue 30
	25: {25, 31, none}, 31: {30, 32, none}, 32: {35, 20, none}, // from the centre
}

// Solve returns the highest score of a play that uses every die, or 0 if there
// is none. It fails if a die is outside 1 to 5.
func Solve(dice []int) (int, error) {
	for i, die := range dice {
		if die < 1 || die > 5 {
			return 0, fmt.Errorf("javatable: die %d is %d, want 1 to 5", i+1, die)
		}
	}
	s := search{dice: dice}
	s.backtrack(0, 0)
	return s.best, nil
}

type search struct {
	dice   []int
	pieces [4]int
	taken  [len(board)]bool
	best   int
}

func (s *search) backtrack(depth, sum int) {
	if depth == len(s.dice) {
		s.best = max(s.best, sum)
		return
	}
	for piece := range s.pieces {
		from := s.pieces[piece]
		if from == finish {
			continue
		}
		to, steps := from, s.dice[depth]
		if blue := board[to].blueNext; blue != none {
			to = blue
			steps--
		}
		for range steps {
			to = board[to].next
		}
		if s.taken[to] && to != finish {
			continue
		}

		s.taken[from], s.taken[to], s.pieces[piece] = false, true, to
		s.backtrack(depth+1, sum+board[to].score)
		s.taken[from], s.taken[to], s.pieces[piece] = true, false, from
	}
}

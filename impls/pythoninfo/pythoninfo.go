// Package pythoninfo is a port of the approach in a Python post: a jump table
// made of a default rule and overrides, a table of scores, collisions found by
// comparing with the other three pieces, and full backtracking.
//
// It stands for what people write, so it must not be tuned.
package pythoninfo

import "fmt"

// MaxDice is the longest game that Solve answers promptly. It takes longer
// ones, at up to four times the cost for each further die.
const MaxDice = 12

const (
	squares = 33
	finish  = 21
	players = 4
)

// info[square][die] is where a move ends. As in the post, column 0 and the row
// of finish are never read.
var info = func() (info [squares][6]int) {
	for square := range info {
		for die := 1; die <= 5; die++ {
			info[square][die] = square + die
		}
	}
	for square, ends := range map[int][5]int{
		// The end of the rim.
		16: {17, 18, 19, 20, 21}, 17: {18, 19, 20, 21, 21}, 18: {19, 20, 21, 21, 21},
		19: {20, 21, 21, 21, 21}, 20: {21, 21, 21, 21, 21},
		// From blue 10.
		5: {22, 23, 24, 25, 31}, 22: {23, 24, 25, 31, 32}, 23: {24, 25, 31, 32, 20}, 24: {25, 31, 32, 20, 21},
		// From blue 20.
		10: {26, 27, 25, 31, 32}, 26: {27, 25, 31, 32, 20}, 27: {25, 31, 32, 20, 21},
		// From blue 30.
		15: {28, 29, 30, 25, 31}, 28: {29, 30, 25, 31, 32}, 29: {30, 25, 31, 32, 20}, 30: {25, 31, 32, 20, 21},
		// From the centre.
		25: {31, 32, 20, 21, 21}, 31: {32, 20, 21, 21, 21}, 32: {20, 21, 21, 21, 21},
	} {
		copy(info[square][1:], ends[:])
	}
	return info
}()

var score = func() (score [squares]int) {
	for square := range score {
		score[square] = 2 * square
	}
	copy(score[finish:], []int{0, 13, 16, 19, 25, 22, 24, 28, 27, 26, 30, 35})
	return score
}()

// Solve returns the highest score of a play that uses every die, or 0 if there
// is none. It fails if a die is outside 1 to 5.
func Solve(dice []int) (int, error) {
	for i, die := range dice {
		if die < 1 || die > 5 {
			return 0, fmt.Errorf("pythoninfo: die %d is %d, want 1 to 5", i+1, die)
		}
	}
	s := search{dice: dice}
	s.backtrack(0, 0)
	return s.answer, nil
}

type search struct {
	dice   []int
	now    [players + 1]int // players count from 1
	answer int
}

func (s *search) backtrack(stage, sum int) {
	if stage == len(s.dice) {
		s.answer = max(s.answer, sum)
		return
	}
	for player := 1; player <= players; player++ {
		from := s.now[player]
		if from == finish {
			continue
		}
		to := info[from][s.dice[stage]]
		if s.collides(player, to) {
			continue
		}
		s.now[player] = to
		s.backtrack(stage+1, sum+score[to])
		s.now[player] = from
	}
}

func (s *search) collides(player, to int) bool {
	for other := 1; other <= players; other++ {
		if other != player && s.now[other] != finish && s.now[other] == to {
			return true
		}
	}
	return false
}

// Package gosolver is a solution of one's own, which the harness tests, fuzzes,
// proves and times. Copy the folder into any module to start from it.
package gosolver

import "slices"

const (
	start  = 0
	finish = 32
)

var score = [finish + 1]int{
	0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40, // start and the rim
	13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, // the shortcuts
}

// A piece follows the first road that its square is on.
var roads = [][]int{
	{5, 21, 22, 23, 29, 30, 31, 20},
	{10, 24, 25, 29, 30, 31, 20},
	{15, 26, 27, 28, 29, 30, 31, 20},
	{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20},
}

// destination[die][square] is where a move ends.
var destination = func() (to [6][finish]int) {
	for from := range finish {
		road := roads[slices.IndexFunc(roads, func(road []int) bool { return slices.Contains(road, from) })]
		ahead := road[slices.Index(road, from):]
		for die := 1; die <= 5; die++ {
			to[die][from] = finish
			if die < len(ahead) {
				to[die][from] = ahead[die]
			}
		}
	}
	return to
}()

// Solve returns the highest score of a game.
func Solve(dice []int) (int, error) {
	var s search
	s.play(dice, 0)
	return s.best, nil
}

type search struct {
	pieces [4]int
	taken  [finish + 1]bool
	best   int
}

func (s *search) play(dice []int, sum int) {
	// No square scores more than 40. With a lower number this is faster, and wrong.
	if sum+40*len(dice) <= s.best {
		return
	}
	if len(dice) == 0 {
		s.best = sum
		return
	}
	for i, from := range &s.pieces {
		if from != finish {
			s.move(i, destination[dice[0]][from], dice[1:], sum)
		}
		if from == start { // the pieces on start are all alike
			break
		}
	}
}

func (s *search) move(piece, to int, dice []int, sum int) {
	if s.taken[to] {
		return
	}
	from := s.pieces[piece]
	s.pieces[piece] = to
	s.taken[from], s.taken[to] = false, to != finish
	s.play(dice, sum+score[to])
	s.taken[from], s.taken[to] = true, false
	s.pieces[piece] = from
}

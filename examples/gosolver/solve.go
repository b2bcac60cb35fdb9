// Package gosolver is a solution of one's own, tested by the harness. Copy the
// folder into any module to start from it.
package gosolver

import "slices"

// Squares are named by their score, negated on the shortcuts.
const finish = 42

var roads = [][]int{
	{10, -13, -16, -19, -25, -30, -35, 40},
	{20, -22, -24, -25, -30, -35, 40},
	{30, -28, -27, -26, -25, -30, -35, 40},
	{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
}

func move(from, die int) (to, points int) {
	for _, road := range roads {
		if at := slices.Index(road, from); at >= 0 {
			if at+die >= len(road) {
				break
			}
			return road[at+die], max(road[at+die], -road[at+die])
		}
	}
	return finish, 0
}

func solve(dice []int) int { return best(dice, [4]int{}) }

func best(dice []int, pieces [4]int) int {
	if len(dice) == 0 {
		return 0
	}
	most := -1000
	for i, from := range pieces {
		if from == finish || slices.Index(pieces[:], from) < i {
			continue
		}
		if to, points := move(from, dice[0]); to == finish || !slices.Contains(pieces[:], to) {
			moved := pieces
			moved[i] = to
			most = max(most, points+best(dice[1:], moved))
		}
	}
	return most
}

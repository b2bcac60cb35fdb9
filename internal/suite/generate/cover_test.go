package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Two rows cover the grid, but greedy is lured by three blocks of columns.
var trap = [][]int32{
	{0, 1, 2, 3, 4, 5, 6}, {7, 8, 9, 10, 11, 12, 13},
	{0, 7}, {1, 2, 8, 9}, {3, 4, 5, 6, 10, 11, 12, 13},
}

func TestGreedyTakesTheLargestGainFirst(t *testing.T) {
	assert.Equal(t, []int32{4, 3, 2}, greedyCover(14, trap))
	assert.Equal(t, []int32{1}, greedyCover(3, [][]int32{{}, {2}, {2}}))
}

func TestSolveBeatsGreedy(t *testing.T) {
	p := coverProblem{goals: 14, sets: trap, witnesses: make([][]int32, 14)}
	for i, set := range trap {
		for _, goal := range set {
			p.witnesses[goal] = append(p.witnesses[goal], int32(i))
		}
	}
	assert.Equal(t, []int32{0, 1}, p.solve(100))
}

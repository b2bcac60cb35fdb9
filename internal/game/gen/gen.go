// Package gen draws random games. Uniform dice almost never finish a piece, so
// it also has skewed styles that reach the end of the board.
package gen

import "math/rand/v2"

// A Style draws a game of n dice.
type Style func(r *rand.Rand, n int) []int

// Seeded returns a source that gives the same games for the same seed.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 17825)) }

// Uniform makes every game equally likely.
func Uniform(r *rand.Rand, n int) []int {
	dice := make([]int, n)
	for i := range dice {
		dice[i] = 1 + r.IntN(5)
	}
	return dice
}

// Mostly replaces two uniform dice in three with face.
func Mostly(face int) Style {
	return func(r *rand.Rand, n int) []int {
		dice := Uniform(r, n)
		for i := range dice {
			if r.IntN(3) > 0 {
				dice[i] = face
			}
		}
		return dice
	}
}

// Runs repeats the previous die three times in four.
func Runs(r *rand.Rand, n int) []int {
	dice := Uniform(r, n)
	for i := 1; i < n; i++ {
		if r.IntN(4) > 0 {
			dice[i] = dice[i-1]
		}
	}
	return dice
}

var styles = []Style{Uniform, Mostly(5), Mostly(1), Runs}

// Mixed picks one of the other styles for each game.
func Mixed(r *rand.Rand, n int) []int { return styles[r.IntN(len(styles))](r, n) }

// HalfUniform is Uniform more than half the time, and otherwise skewed.
func HalfUniform(r *rand.Rand, n int) []int {
	if r.IntN(2) == 0 {
		return Uniform(r, n)
	}
	return Mixed(r, n)
}

// Games draws count games of n dice.
func Games(style Style, seed uint64, count, n int) [][]int {
	r := Seeded(seed)
	games := make([][]int, count)
	for i := range games {
		games[i] = style(r, n)
	}
	return games
}

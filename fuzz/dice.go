package fuzz

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/leanovate/gopter"

	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/shrink"
)

// Dice returns a generator of games, as []int, of shortest to longest dice.
// Uniform dice rarely finish a piece, so three games in four are skewed: mostly
// 5s, mostly 1s, or runs of one face. A game shrinks to fewer and smaller dice,
// but never to fewer than shortest. Dice panics unless 0 <= shortest <= longest.
func Dice(shortest, longest int) gopter.Gen {
	if shortest < 0 || longest < shortest {
		panic(fmt.Sprintf("fuzz.Dice(%d, %d): want 0 <= shortest <= longest", shortest, longest))
	}
	// gopter's own slice and range generators lose their shrinkers under Map, and can stop above the minimum.
	return func(p *gopter.GenParameters) *gopter.GenResult {
		r := rand.New(p.Rng)
		return gopter.NewGenResult(gen.Mixed(r, shortest+r.IntN(longest-shortest+1)), shrinker(shortest))
	}
}

func shrinker(shortest int) gopter.Shrinker {
	return func(value any) gopter.Shrink {
		candidates := slices.Collect(shrink.Candidates(value.([]int), shortest))
		return func() (any, bool) {
			if len(candidates) == 0 {
				return nil, false
			}
			next := candidates[0]
			candidates = candidates[1:]
			return next, true
		}
	}
}

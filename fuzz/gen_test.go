package fuzz

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/shrink"
)

var seed = flag.Int64("seed", 17825, "seed of the gopter properties")

// genDice draws games of minDice to maxDice dice. gopter's own slice and range
// generators lose their shrinkers under Map, and can stop above the minimum.
func genDice(style gen.Style, minDice, maxDice int) gopter.Gen {
	return func(p *gopter.GenParameters) *gopter.GenResult {
		r := rand.New(p.Rng)
		return gopter.NewGenResult(style(r, minDice+r.IntN(maxDice-minDice+1)), shrinkDice(minDice))
	}
}

func shrinkDice(minDice int) gopter.Shrinker {
	return func(value any) gopter.Shrink {
		candidates := slices.Collect(shrink.Candidates(value.([]int), minDice))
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

// forAll gives each property a generator of its own and one worker, so that a
// seed means the same games whichever tests are run.
func forAll(seed int64, runs int, dice gopter.Gen, holds func(dice []int) error) *gopter.TestResult {
	parameters := gopter.DefaultTestParametersWithSeed(seed)
	parameters.MinSuccessfulTests = runs
	return prop.ForAll(func(dice []int) string {
		if err := holds(slices.Clone(dice)); err != nil {
			return err.Error()
		}
		return ""
	}, dice).Check(parameters)
}

func requireForAll(t *testing.T, runs int, dice gopter.Gen, holds func(dice []int) error) {
	t.Helper()
	if result := forAll(*seed, runs, dice, holds); !result.Passed() {
		require.Fail(t, fmt.Sprintf("falsified by %v (%v)\n%s\nto reproduce: go test ./fuzz -run '^%s$' -seed %d",
			result.Args[0].Arg, result.Status, strings.Join(result.Labels, "\n"), t.Name(), *seed))
	}
}

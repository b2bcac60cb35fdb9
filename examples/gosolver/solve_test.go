package gosolver

import (
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/yutdiff/yutdiff/bench"
	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/harness"
)

var solver = harness.Solver{Name: "mine", Solve: func(dice []int) (int, error) { return solve(dice), nil }, MaxDice: 10}

func TestSolve(t *testing.T) {
	if err := harness.TestSolver(solve); err != nil {
		t.Fatal(err)
	}
}

func FuzzSolve(f *testing.F) { fuzz.Run(f, solver) }

func BenchmarkSolve(b *testing.B) { bench.Run(b, solver) }

func TestOneMoreDieNeverLowersTheAnswer(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("monotone", prop.ForAll(func(dice []int) bool { return solve(dice) >= solve(dice[:len(dice)-1]) }, fuzz.Dice(1, 10)))
	properties.TestingRun(t)
}

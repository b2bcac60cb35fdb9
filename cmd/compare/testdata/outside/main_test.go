package main

import (
	"os"
	"testing"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/harness"
)

func mine(dice []int) int { return solve(os.Getenv("KIND"), dice) }

func TestSuite(t *testing.T) {
	if err := harness.TestSolver(mine); err != nil {
		t.Fatal(err)
	}
}

func FuzzSolve(f *testing.F) {
	fuzz.Run(f, harness.Solver{Name: "mine", MinDice: 10, MaxDice: 10, Solve: func(dice []int) (int, error) { return mine(dice), nil }})
}

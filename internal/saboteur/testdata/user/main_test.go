package main

import (
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/yutdiff/yutdiff/bench"
	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// The gate's old revision has false here.
const isSabotaged = true

var (
	limit, _ = time.ParseDuration(os.Getenv("LIMIT"))
	jobs, _  = strconv.Atoi(os.Getenv("JOBS"))

	honest    = harness.Solver{Name: "honest", Solve: bitmask.Solve, MinDice: 10, MaxDice: 10}
	sabotaged = harness.Solver{Name: "saboteur", Solve: mine.Solve, MinDice: minDice(), MaxDice: 10, Timeout: limit}
)

func minDice() int {
	if mine.IsForTenDice() {
		return 0
	}
	return 1
}

// inShape tests the saboteur in one of the ways in which people arrange their tests.
func inShape(t *testing.T, test func(*testing.T, harness.Solver)) {
	switch os.Getenv("SHAPE") {
	case "alone":
		test(t, sabotaged)
	case "nested":
		t.Run("outer", func(t *testing.T) {
			t.Run("the first (honest)", func(t *testing.T) { test(t, honest) })
			t.Run("the second", func(t *testing.T) { test(t, sabotaged) })
		})
	case "parallel":
		for _, s := range []harness.Solver{honest, sabotaged} {
			t.Run(s.Name, func(t *testing.T) {
				t.Parallel()
				test(t, s)
			})
		}
	case "map":
		for name, s := range map[string]harness.Solver{"a": honest, "b": sabotaged, "c": honest} {
			t.Run(name, func(t *testing.T) { test(t, s) })
		}
	}
}

func bare(s harness.Solver) func([]int) int {
	return func(dice []int) int {
		answer, err := s.Solve(dice)
		if err != nil {
			panic(err)
		}
		return answer
	}
}

func must(t *testing.T, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func shardOf(s harness.Solver) *harness.Sweep {
	return &harness.Sweep{Solver: s, Jobs: jobs, Shard: 7, Shards: 10_000}
}

func TestTest(t *testing.T) {
	inShape(t, func(t *testing.T, s harness.Solver) { harness.Test(t, s) })
}

func TestProperties(t *testing.T) {
	inShape(t, func(t *testing.T, s harness.Solver) { fuzz.TestProperties(t, s) })
}

func TestShard(t *testing.T) {
	inShape(t, func(t *testing.T, s harness.Solver) { shardOf(s).Test(t) })
}

func TestTestSolver(t *testing.T) {
	inShape(t, func(t *testing.T, s harness.Solver) { must(t, harness.TestSolver(bare(s))) })
}

func TestCheck(t *testing.T) {
	inShape(t, func(t *testing.T, s harness.Solver) {
		for _, dice := range suite.Games()[:suite.NamedTier] {
			must(t, harness.Check(dice, s))
		}
	})
}

func TestSweepRun(t *testing.T) {
	inShape(t, func(t *testing.T, s harness.Solver) {
		sweep := shardOf(s)
		must(t, sweep.Run(t.Context()))
		t.Log("checked", sweep.Checked())
	})
}

func solvers() []harness.Solver {
	tested := sabotaged
	if !isSabotaged {
		tested.Solve = honest.Solve
	}
	if os.Getenv("SHAPE") == "alone" {
		return []harness.Solver{tested}
	}
	return []harness.Solver{honest, tested}
}

func FuzzSolve(f *testing.F) { fuzz.Run(f, solvers()...) }

func BenchmarkSolve(b *testing.B) { bench.Run(b, solvers()...) }

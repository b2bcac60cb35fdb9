package fuzz_test

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/text"
)

var implFlag = flag.String("impl", "", "test only these solvers, with commas between them")

// plantVariable adds a wrong solver named planted, to show that the checks can
// fail. It holds the id of a fault, or a number for a rarelyWrong solver.
const plantVariable = "YUTDIFF_PLANT"

// chosenSolvers returns the solvers that -impl names, or else all.
func chosenSolvers(tb testing.TB) (chosen []harness.Solver) {
	tb.Helper()
	all, plant := impls.All(), os.Getenv(plantVariable)
	if salt, err := strconv.Atoi(plant); err == nil {
		all = append(all, rarelyWrong(uint64(salt)))
	} else if plant != "" {
		all = append(all, solvertest.Planted(tb, plant))
	}
	if plant != "" {
		all[len(all)-1].Replay = func(dice []int) string {
			command := "go test -run " + tb.Name() + " github.com/yutdiff/yutdiff/fuzz"
			return text.WithVariables([]string{plantVariable + "=" + plant, cases.Variable + "=" + cases.Format(dice)}, command)
		}
	}
	if *implFlag == "" {
		return all
	}
	for name := range strings.SplitSeq(*implFlag, ",") {
		i := slices.IndexFunc(all, func(s harness.Solver) bool { return s.Name == strings.TrimSpace(name) })
		if i < 0 {
			tb.Fatalf("-impl: no solver is named %q", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen
}

// taking returns the chosen solvers that take a game of n dice, and skips the test if none does.
func taking(tb testing.TB, n int) []harness.Solver {
	tb.Helper()
	solvers := slices.DeleteFunc(chosenSolvers(tb), func(s harness.Solver) bool { return s.MaxDice < n })
	if len(solvers) == 0 {
		tb.Skipf("none of the solvers takes %d dice", n)
	}
	return solvers
}

// rarelyWrong is bitmask, but one too high on one input in 30,000. It picks
// them by arithmetic, so no branch leads the fuzzer to one.
func rarelyWrong(salt uint64) harness.Solver {
	return harness.Solver{Name: "planted", MinDice: game.InputDice, MaxDice: game.InputDice, Solve: func(dice []int) (int, error) {
		answer, err := bitmask.Solve(dice)
		hash := (uint64(game.InputOf(dice)) + salt<<32) * 0x9E3779B97F4A7C15
		hash = (hash ^ hash>>32) * 0x9E3779B97F4A7C15
		return answer + int((hash>>20%30_000-1)>>63), err
	}}
}

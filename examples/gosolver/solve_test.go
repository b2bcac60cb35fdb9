package gosolver

import (
	"testing"

	"github.com/yutdiff/yutdiff/bench"
	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/harness"
)

var solver = harness.Solver{Name: "mine", Solve: Solve, MaxDice: 10}

func TestSolve(t *testing.T) { harness.Test(t, solver) }

func TestProperties(t *testing.T) { fuzz.TestProperties(t, solver) }

func FuzzSolve(f *testing.F) { fuzz.Run(f, solver) }

func BenchmarkSolve(b *testing.B) { bench.Run(b, solver) }

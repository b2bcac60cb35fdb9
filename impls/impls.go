// Package impls lists the built-in solvers. Each is safe for concurrent use and
// leaves its argument alone.
package impls

import (
	"math"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/impls/javatable"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/impls/pythoninfo"
	"github.com/yutdiff/yutdiff/internal/game"
)

// All returns the built-in solvers. The first, javatable, is the baseline of
// benchmarks. Later releases may add more.
func All() []harness.Solver {
	return []harness.Solver{
		builtIn("javatable", javatable.Solve, javatable.MaxDice),
		builtIn("pythoninfo", pythoninfo.Solve, pythoninfo.MaxDice),
		builtIn("bitmask", bitmask.Solve, bitmask.MaxDice),
		builtIn("memo", memo.Solve, math.MaxInt),
		builtIn(game.ReferenceName, reference, math.MaxInt),
	}
}

func builtIn(name string, solve func([]int) (int, error), maxDice int) harness.Solver {
	return harness.Solver{Name: name, Solve: solve, MinDice: 1, MaxDice: maxDice}
}

func reference(dice []int) (int, error) {
	if err := game.CheckDice(dice); err != nil {
		return 0, err
	}
	return game.True.BestPlay(dice).Score(), nil
}

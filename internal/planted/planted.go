// Package planted makes a solver that has faults of the catalogue.
package planted

import (
	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
)

// Solver answers as a program with some faults would.
func Solver(name string, planted []*faults.Fault) harness.Solver {
	faulty := faults.Game(planted...)
	s := harness.Solver{Name: name, Solve: func(dice []int) (int, error) { return faulty.Answer(dice), nil }}
	if faulty.Slow() {
		s.MaxDice = game.SearchDice
	}
	return s
}

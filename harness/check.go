// Package harness cross-checks solvers of dice yut-nori (Baekjoon 17825).
//
// To test a solver of your own, call [TestSolver]. To compare several on games
// of your choice, wrap each in a [Solver] and call [Check], which returns a
// small counterexample as an error, or [CrossCheck], which returns what each did.
//
// The package's own reference solver is the arbiter, so solvers that agree on
// a wrong answer still fail.
package harness

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/shrink"
)

// CrossCheck runs each solver on the dice, one after another, and reproduces
// any failure. It returns an error only for invalid dice, or if no solver
// takes the game, since then nothing was checked.
func CrossCheck(dice []int, solvers ...Solver) ([]Result, error) {
	if err := game.CheckDice(dice); err != nil {
		return nil, err
	}
	want := game.True.Answer(dice)
	results := make([]Result, len(solvers))
	for i, s := range solvers {
		if results[i] = s.run(dice, want); results[i].Failed() {
			results[i] = s.Reproduce(results[i])
		}
	}
	if slices.ContainsFunc(results, func(r Result) bool { return r.Outcome != Skipped }) {
		return results, nil
	}
	var reasons strings.Builder
	for _, r := range results {
		fmt.Fprintf(&reasons, "; %s: %v", r.Solver, r.Err)
	}
	return nil, fmt.Errorf("no solver takes a game of %d dice%s", len(dice), &reasons)
}

// Check is CrossCheck for tests. It returns nil if every solver that takes the
// game is right, and otherwise a [*Failure] for each that is not, joined.
func Check(dice []int, solvers ...Solver) error {
	results, err := CrossCheck(dice, solvers...)
	if err != nil {
		return err
	}
	var failures []error
	for i, r := range results {
		if r.Failed() {
			failures = append(failures, solvers[i].explain(r))
		}
	}
	return errors.Join(failures...)
}

// A Failure is a reproduced failure, on as simple a game as could be found.
type Failure struct {
	Result   Result
	Original []int  // the dice before shrinking
	Command  string // reproduces Result
}

func (f *Failure) Error() string {
	lines := []string{f.Result.String()}
	if !slices.Equal(f.Original, f.Result.Dice) {
		lines = append(lines, fmt.Sprintf("shrunk from %v", f.Original))
	}
	if f.Result.stack != nil {
		lines = append(lines, strings.TrimSpace(string(f.Result.stack)))
	}
	return strings.Join(append(lines, "to reproduce: "+f.Command), "\n")
}

// Unwrap returns the solver's own error, if it gave one.
func (f *Failure) Unwrap() error { return f.Result.Err }

// explain shrinks a failure to a simpler game that fails the same way. A flaky
// one gives nothing to steer by, and each time-out would leave a goroutine
// spinning, so those stay as they are.
func (s Solver) explain(r Result) *Failure {
	f := &Failure{Result: r, Original: r.Dice}
	if r.Outcome != Flaky && r.Outcome != TimedOut {
		shrink.Minimize(r.Dice, cmp.Or(s.MinDice, 1), func(dice []int) bool {
			simpler := s.Run(dice)
			if simpler.Outcome != r.Outcome || s.Reproduce(simpler).Outcome == Flaky {
				return false
			}
			f.Result = simpler
			return true
		})
	}
	if s.Replay != nil {
		f.Command = s.Replay(f.Result.Dice)
	} else {
		f.Command = fmt.Sprintf("%s='%s' go test", diceVariable, cases.Format(f.Result.Dice))
	}
	return f
}

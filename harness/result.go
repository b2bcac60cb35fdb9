package harness

import (
	"time"

	"github.com/yutdiff/yutdiff/internal/engine"
)

// An Outcome says how a solver fared on a game.
type Outcome string

// The outcomes. All but Right and Skipped are failures.
const (
	Right    Outcome = "right"
	Skipped  Outcome = "skipped" // the game's length is outside the solver's limits
	Wrong    Outcome = "wrong"
	Errored  Outcome = "error"
	Panicked Outcome = "panic"
	TimedOut Outcome = "timeout"
	Flaky    Outcome = "flaky" // the same games gave different results
)

// A Result is what one solver did with one game.
type Result struct {
	Solver  string
	Dice    []int
	Outcome Outcome
	Answer  int   // if Outcome is Right or Wrong
	Want    int   // the arbiter's answer
	Err     error // for any other Outcome, the cause
	Elapsed time.Duration
}

// Failed reports whether the solver took the game and did not get it right.
func (r Result) Failed() bool { return r.inner().Failed() }

// String shows the call, what came of it and, for a failure, what should have.
func (r Result) String() string { return r.inner().String() }

func (r Result) inner() engine.Result {
	return engine.Result{Solver: r.Solver, Dice: r.Dice, Outcome: engine.Outcome(r.Outcome), Answer: r.Answer, Want: r.Want, Err: r.Err, Elapsed: r.Elapsed}
}

func resultOf(r engine.Result) Result {
	return Result{Solver: r.Solver, Dice: r.Dice, Outcome: Outcome(r.Outcome), Answer: r.Answer, Want: r.Want, Err: r.Err, Elapsed: r.Elapsed}
}

func resultsOf(inner []engine.Result) []Result {
	if inner == nil {
		return nil
	}
	results := make([]Result, len(inner))
	for i, r := range inner {
		results[i] = resultOf(r)
	}
	return results
}

package harness

import (
	"fmt"
	"time"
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
	Flaky    Outcome = "flaky" // it failed, and then did something else
)

// A Result is what one solver did with one game.
type Result struct {
	Solver  string
	Dice    []int
	Outcome Outcome
	Answer  int   // if Outcome is Right or Wrong
	Want    int   // the reference's answer
	Err     error // for any other Outcome, the cause
	Elapsed time.Duration

	stack []byte // of a panic
}

// Failed reports whether the solver took the game and did not get it right.
func (r Result) Failed() bool { return r.Outcome != Right && r.Outcome != Skipped }

// String shows the call, what came of it and, for a failure, what should have.
func (r Result) String() string {
	call := fmt.Sprintf("%s(%v) %s", r.Solver, r.Dice, r.brief())
	if r.Failed() {
		return fmt.Sprintf("%s, want %d", call, r.Want)
	}
	return call
}

// sameAs compares errors by their words. A panic's may hold an address, so those are not compared.
func (r Result) sameAs(other Result) bool {
	return r.Outcome == other.Outcome && r.Answer == other.Answer && (r.Outcome != Errored || r.brief() == other.brief())
}

func (r Result) brief() string {
	switch r.Outcome {
	case Right, Wrong:
		return fmt.Sprintf("answered %d", r.Answer)
	case Skipped:
		return fmt.Sprintf("was skipped: %v", r.Err)
	case Panicked:
		return fmt.Sprintf("panicked: %v", r.Err)
	case TimedOut:
		return fmt.Sprintf("timed out: %v", r.Err)
	case Flaky:
		return fmt.Sprintf("is flaky: %v", r.Err)
	default:
		return fmt.Sprintf("failed: %v", r.Err)
	}
}

package harness

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/internal/lang"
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
	Want    int   // the arbiter's answer
	Err     error // for any other Outcome, the cause
	Elapsed time.Duration

	stack      []byte // of a panic
	reproduced bool
}

// Failed reports whether the solver took the game and did not get it right.
func (r Result) Failed() bool { return r.Outcome != Right && r.Outcome != Skipped }

// String shows the call, what came of it and, for a failure, what should have.
func (r Result) String() string {
	call := fmt.Sprintf("%s(%v) %v", r.Solver, r.Dice, r.brief())
	if r.Failed() {
		return fmt.Sprintf("%s, want %d", call, r.Want)
	}
	return call
}

func (r *Result) judge(answer int, err error) {
	switch r.Err = err; {
	case err == nil && answer == r.Want:
		r.Outcome, r.Answer = Right, answer
	case err == nil:
		r.Outcome, r.Answer = Wrong, answer
	case errors.Is(err, ErrTimeout):
		r.Outcome = TimedOut
	default:
		r.Outcome = Errored
	}
}

// numbers matches what changes in an error's words from one game to the next.
var numbers = regexp.MustCompile(`[\d, ]+`)

// sameKind is the one meaning of "fails the same way": the same outcome and,
// for an error, the same words apart from numbers.
func (r Result) sameKind(other Result) bool {
	words := func(r Result) string { return numbers.ReplaceAllString(r.Err.Error(), "") }
	return r.Outcome == other.Outcome && (r.Outcome != Errored || words(r) == words(other))
}

// repeats is sameKind on the same game, where the numbers must match too. Those
// of a panic may be addresses, so they are not compared.
func (r Result) repeats(first Result) bool {
	return r.sameKind(first) && (r.Outcome == Panicked || r.brief().String() == first.brief().String())
}

func (r Result) flaky(again Result) Result {
	r.Outcome, r.Err, r.reproduced = Flaky, lang.Error(lang.Say("first %v, then %v", r.brief(), again.brief())), true
	return r
}

func (r Result) brief() lang.Phrase {
	switch r.Outcome {
	case Right, Wrong:
		return lang.Say("answered %s", strconv.Itoa(r.Answer))
	case Skipped:
		return lang.Say("was skipped: %v", lang.OfError(r.Err))
	case Panicked:
		return lang.Say("panicked: %v", r.Err)
	case TimedOut:
		return lang.Say("timed out: %v", lang.OfError(r.Err))
	case Flaky:
		return lang.Say("is flaky: %v", lang.OfError(r.Err))
	default:
		return lang.Say("failed: %v", lang.OfError(r.Err))
	}
}

package engine

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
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

	reproduced bool
}

// Failed reports whether the solver took the game and did not get it right.
func (r Result) Failed() bool { return r.Outcome != Right && r.Outcome != Skipped }

// String shows the call, what came of it and, for a failure, what should have.
func (r Result) String() string {
	line := fmt.Sprintf("%s(%v) %v", r.Solver, r.Dice, r.brief())
	if r.Failed() {
		return fmt.Sprintf("%s, want %d", line, r.Want)
	}
	return line
}

// judge fills in what came of the call.
func (r *Result) judge(reply call.Reply) {
	r.Err, r.Elapsed = reply.Err, reply.Elapsed
	switch {
	case reply.IsRight(r.Want):
		r.Outcome, r.Answer = Right, reply.Answer
	case reply.Err == nil:
		r.Outcome, r.Answer = Wrong, reply.Answer
	case isA[*call.Panic](reply.Err):
		r.Outcome = Panicked
	case errors.Is(reply.Err, ErrTimeout):
		r.Outcome = TimedOut
	default:
		r.Outcome = Errored
	}
}

func isA[E error](err error) bool {
	_, is := errors.AsType[E](err)
	return is
}

// stillRunning tells a call that was given up on from one that returned ErrTimeout.
func (r *Result) stillRunning() bool { return r.Outcome == TimedOut && isA[*call.Overrun](r.Err) }

// notRun reports whether the result says nothing of the solver.
func (r *Result) notRun() bool { return r.Err != nil && errors.Is(r.Err, call.ErrNotRun) }

// canBeRerun reports whether calling the solver again is of any use. A flaky
// failure gives nothing to steer by, each time-out costs the whole limit, and a
// call that ended its process would end this one.
func (r *Result) canBeRerun() bool {
	return r.Outcome != Flaky && r.Outcome != TimedOut && !isA[*call.Death](r.Err)
}

// numbers matches what changes in an error's words from one game to the next.
var numbers = regexp.MustCompile(`0x[[:xdigit:]]+|[-\d, ]+`)

// kind is what is left of a failure without the numbers of its game.
func (r Result) kind() string {
	if r.Outcome != Errored && r.Outcome != Panicked {
		return string(r.Outcome)
	}
	kind := string(r.Outcome) + numbers.ReplaceAllString(fmt.Sprint(r.Err), "")
	var located interface{ Where() string }
	if errors.As(r.Err, &located) {
		kind += located.Where()
	}
	return kind
}

// sameKind is the one meaning of "fails the same way": the same outcome and, for
// an error or a panic, the same words apart from numbers, from the same place.
func (r Result) sameKind(other Result) bool { return r.kind() == other.kind() }

// repeats is sameKind on the same game, where the numbers must match too. Those
// of a panic may be addresses, and those of a time-out are times.
func (r Result) repeats(first Result) bool {
	numbersMayDiffer := r.Outcome == Panicked || r.Outcome == TimedOut
	return r.sameKind(first) && (numbersMayDiffer || r.brief().String() == first.brief().String())
}

// flaky returns the result of a game that gave r, and then something else.
func (r Result) flaky(again Result) Result {
	r.Err = &flakyError{words: lang.Say("first %v, then %v", r.brief(), again.brief()), first: r.Err}
	r.Outcome = Flaky
	return r
}

// A flakyError keeps the first failure's own error, with its stack or last words.
type flakyError struct {
	words lang.Phrase
	first error
}

func (e *flakyError) Error() string     { return e.words.String() }
func (e *flakyError) Name() lang.Phrase { return e.words }
func (e *flakyError) Unwrap() error     { return e.first }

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

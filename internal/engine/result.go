package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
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

// haltsTheSearch reports whether no further call may be made. That is so if the call is still running,
// or if it ended its goroutine, as t.Fatal does: each further call would then write to the test's log again.
func (r *Result) haltsTheSearch() bool { return r.stillRunning() || isA[*call.Exit](r.Err) }

// notRun reports whether the result says nothing of the solver.
func (r *Result) notRun() bool { return r.Err != nil && errors.Is(r.Err, call.ErrNotRun) }

// canBeRerun reports whether calling the solver again is of any use. A flaky failure
// cannot guide shrinking, each time-out costs the whole limit, and a call that ended
// another process would end this one.
func (r *Result) canBeRerun() bool {
	return r.Outcome != Flaky && r.Outcome != TimedOut && !isA[*call.Death](r.Err) && !r.haltsTheSearch()
}

// numbers matches what changes in an error's words from one game to the next: numbers, with their units.
var numbers = regexp.MustCompile(`\d[\pL\d.]*|[-, ]+`)

// site tells apart errors and panics that come from different places.
func (r Result) site() string {
	var located interface{ Where() string }
	if errors.As(r.Err, &located) {
		return located.Where()
	}
	return ""
}

// failsLike reports whether two calls ended in the same way, whatever their numbers and words.
func (r Result) failsLike(other Result) bool {
	// Endless recursion runs out of time or of stack, whichever comes first.
	isEndless := func(r Result) bool { return r.Outcome == TimedOut || r.overflowed() }
	if isEndless(r) && isEndless(other) {
		return true
	}
	return r.Outcome == other.Outcome && r.site() == other.site()
}

func (r Result) overflowed() bool {
	death, died := errors.AsType[*call.Death](r.Err)
	return died && death.IsStackOverflow()
}

// sameKind reports whether two games failed for one cause: their errors may differ only in their numbers.
func (r Result) sameKind(other Result) bool {
	words := func(r Result) string { return numbers.ReplaceAllString(fmt.Sprint(r.Err), "") }
	return r.failsLike(other) && (r.Outcome == TimedOut || words(r) == words(other))
}

// repeats reports whether two runs of one game ended alike. An error's words may differ, since they may hold a time.
func (r Result) repeats(first Result) bool {
	return slices.Equal(r.Dice, first.Dice) && r.failsLike(first) && r.Answer == first.Answer
}

// flaky returns the result of a game that gave r, and then something else.
func (r Result) flaky(again Result) Result {
	r.Err = &flakyError{words: lang.Say("first %v, then %v", r.brief(), again.brief()), first: r}
	r.Outcome = Flaky
	return r
}

// FirstRun returns the failure that a Flaky result began with, and any other result as it is.
func (r Result) FirstRun() Result {
	if flaky, ok := errors.AsType[*flakyError](r.Err); ok {
		return flaky.first
	}
	return r
}

// A flakyError keeps the first failure, with its stack or last words.
type flakyError struct {
	words lang.Phrase
	first Result
}

func (e *flakyError) Error() string     { return e.words.String() }
func (e *flakyError) Name() lang.Phrase { return e.words }
func (e *flakyError) Unwrap() error     { return e.first.Err }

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

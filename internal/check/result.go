package check

import (
	"errors"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/program"
)

// A Result is the judgement on one program.
type Result struct {
	Name      string
	Verdict   program.Verdict
	Runs      int
	Elapsed   time.Duration
	Passed    Coverage         // before the first failure
	OnlyGiven bool             // the search ran no input but those of Options.Only
	Build     *program.Failure // for a CE
	Cost      *program.Cost    // of a right program that was ranked

	Counterexample *Counterexample // nil for AC and CE
	diagnose.Findings
	Evidence  *faults.Evidence // of the diagnosis, on the counterexample
	Best      game.Play        // of the counterexample, for a wrong number without a diagnosis
	Sanitizer *program.Finding
	Notes     []lang.Phrase
	Replay    string // a command
}

// SweepTime is about how long the program would take on every input, at the pace of its check.
func (r Result) SweepTime() time.Duration {
	return r.Elapsed / time.Duration(max(r.Runs, 1)) * game.NumInputs
}

// Coverage counts inputs by where they came from.
type Coverage struct{ Given, Earlier, Suite, Random int }

// Total is the number of inputs.
func (c Coverage) Total() int { return c.Given + c.Earlier + c.Suite + c.Random }

// A Counterexample is an input that the program fails.
type Counterexample struct {
	Dice   []int
	Want   int
	Got    string      // what it printed, or the end of that
	Reason lang.Phrase // unless Got is simply a wrong number
	Stderr string
	Flaky  bool // a second run went differently
}

// Counterexamples returns those of the results as cases.
func Counterexamples(results ...Result) (found []cases.Case) {
	for _, r := range results {
		if c := r.Counterexample; c != nil {
			found = append(found, cases.Answered(c.Dice, c.Want))
		}
	}
	return found
}

// verdictOf puts a failed run in a judge's terms.
func verdictOf(r harness.Result) program.Verdict {
	if failure, ok := errors.AsType[*program.Failure](r.Err); ok {
		return failure.Verdict
	}
	switch r.Outcome {
	case harness.Wrong:
		return program.WA
	case harness.TimedOut:
		return program.TLE
	}
	return program.RTE
}

func counterexampleOf(r harness.Result) *Counterexample {
	c := &Counterexample{Dice: r.Dice, Want: r.Want}
	switch failure, ok := errors.AsType[*program.Failure](r.Err); {
	case ok:
		c.Got, c.Reason, c.Stderr = failure.Output, failure.Reason, failure.Stderr
	case r.Err != nil:
		c.Reason = lang.OfError(r.Err)
	default:
		c.Got = strconv.Itoa(r.Answer)
	}
	return c
}

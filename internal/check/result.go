package check

import (
	"errors"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/program"
)

// A Result is the judgement on one program.
type Result struct {
	Name      string
	Verdict   program.Verdict
	Runs      int
	Elapsed   time.Duration
	Passed    Coverage // before the first failure
	OnlyGiven bool     // no input but those of Options.Only was run
	Compiler  string   // its words, for a CE

	Counterexample *Counterexample     // nil for AC and CE
	Diagnosis      *diagnose.Diagnosis // nil where nothing fits
	Hints          *diagnose.Hints     // in place of a diagnosis
	Notes          []string
	Replay         string // a command; the caller fills it in

	deaf bool // the program never showed that it had read its input
}

// Coverage counts inputs by where they came from.
type Coverage struct{ Given, Earlier, Suite, Random int }

// Total is the number of inputs.
func (c Coverage) Total() int { return c.Given + c.Earlier + c.Suite + c.Random }

// A Counterexample is an input that the program fails.
type Counterexample struct {
	Dice   []int
	Want   int
	Got    string // what it printed, or the end of that
	Reason string // unless Got is simply a wrong number
	Stderr string
	Flaky  bool // a second run went differently
}

// verdictOf puts a run in a judge's terms.
func verdictOf(r harness.Result) program.Verdict {
	var failure *program.Failure
	switch {
	case r.Outcome == harness.Right:
		return program.AC
	case r.Outcome == harness.Wrong:
		return program.WA
	case errors.As(r.Err, &failure):
		return failure.Verdict
	}
	return "" // the fault is ours: the program could not be run, or was interrupted
}

func counterexampleOf(r harness.Result) *Counterexample {
	c := &Counterexample{Dice: r.Dice, Want: r.Want, Got: strconv.Itoa(r.Answer)}
	var failure *program.Failure
	if errors.As(r.Err, &failure) {
		c.Got, c.Reason, c.Stderr = failure.Output, failure.Reason, failure.Stderr
	}
	return c
}

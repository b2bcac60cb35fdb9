package check

import (
	"errors"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// A Result is the judgement on one program.
type Result struct {
	Name      string
	Verdict   verdict.Verdict // empty if the program was not judged
	Finished  bool            // nothing cut its search or its explanation short
	Runs      int
	Elapsed   time.Duration    // of the search
	Quickest  time.Duration    // run of the search; a busy machine can make any one run slow
	Passed    Coverage         // before the first failure
	OnlyGiven bool             // the search ran no input but those of Options.Only
	Build     *verdict.Failure // for a CE
	Cost      *program.Cost    // of a right program that was ranked

	Counterexample *Counterexample // nil for AC and CE
	diagnose.Findings
	Evidence   *faults.Evidence // of the diagnosis, on the counterexample
	Best       game.Play        // of the counterexample, for a wrong number without a diagnosis
	Sanitizer  program.Findings
	Warnings   []string // the compiler's, of undefined behaviour
	Notes      []lang.Phrase
	Replay     string // a command
	BatchSweep string // the command that would prove a right program, if it may be fast enough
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
	Dice    []int
	Want    int
	Got     string      // what it printed, or the end of that
	Reason  lang.Phrase // unless Got is simply a wrong number
	Stderr  string
	Words   string  // a crash's error and its line
	Flaky   bool    // another run went differently
	Earlier [][]int // the games that a built-in solver must be given first, if any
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

func counterexampleOf(r engine.Result) *Counterexample {
	c := &Counterexample{Dice: r.Dice, Want: r.Want}
	failure, isProgram := errors.AsType[*verdict.Failure](r.Err)
	switch {
	case isProgram:
		c.Got, c.Reason, c.Stderr = failure.Output, failure.Reason, failure.Stderr
		c.Words = failure.Words
	case verdict.Of(r) == verdict.WA:
		c.Got = strconv.Itoa(r.Answer)
	default:
		c.Reason = lang.OfError(r.Err)
	}
	if r.Outcome == engine.Flaky {
		c.Flaky, c.Reason = true, lang.OfError(r.Err)
	}
	return c
}

// describe fills in what the harness made of the first failure.
func (r *Result) describe(f *engine.Failure) {
	r.Verdict = verdict.Of(f.Result)
	r.Counterexample = counterexampleOf(f.Result)
	r.Counterexample.Earlier = f.Earlier
	r.Replay = f.Command
	r.Findings, _ = f.Why.(diagnose.Findings)
	r.noteTrouble(r.Trouble)
	if r.Diagnosis != nil {
		faulty := faults.Game(r.Diagnosis.Explanations[0]...)
		r.noteTrouble(diagnose.Try(func() { r.Evidence = new(faults.EvidenceOf(faulty, f.Result.Dice)) }))
	} else if f.Result.Outcome == engine.Wrong {
		r.Best = game.True.BestPlay(f.Result.Dice)
	}
}

func (r *Result) noteTrouble(trouble error) {
	if trouble != nil {
		r.Notes = append(r.Notes, diagnose.Findings{Trouble: trouble}.TroubleNote())
	}
}

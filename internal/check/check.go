// Package check judges programs: it searches for an input that a program fails,
// and has the harness explain the failure.
package check

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/program"
)

// DefaultExplainTime is how long a failure is explained unless Options says otherwise.
const DefaultExplainTime = time.Minute

// Options says where and how long to search.
type Options struct {
	Only        [][]int // if there are any, the search runs no other input
	Earlier     [][]int // failures from before, which are tried first
	Time        time.Duration
	ExplainTime time.Duration
	Full        bool // run the whole suite, however long it takes
	Seed        uint64
	Jobs        int
	VerdictOnly bool // neither diagnose nor shrink

	// Progress, if set, is called from any goroutine after each run.
	Progress func(name string, stage lang.Phrase, runs int)
	// Found, if set, is told of a slow program's failure before it is explained.
	Found func(Result)
}

// Give adds cases to Only, if a judge could give them and their answers are right.
func (o *Options) Give(given []cases.Case) error {
	for _, c := range given {
		if err := c.CheckForJudge(); err != nil {
			return err
		}
		o.Only = append(o.Only, c.Dice)
	}
	return nil
}

// slowRun is the time of one run from which explaining keeps people waiting.
const slowRun = 500 * time.Millisecond

// A Subject returns a solver whose runs end when ctx is done.
type Subject func(ctx context.Context) harness.Solver

// Builtin makes a subject of a solver that runs in this process.
func Builtin(s harness.Solver) Subject {
	s.MinDice, s.MaxDice = game.InputDice, game.InputDice
	return func(context.Context) harness.Solver { return s }
}

// Run judges a subject. With an error, the result has a Verdict only if one
// had been reached by then.
func Run(ctx context.Context, subject Subject, o Options) (Result, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	c := &checker{Options: o, began: time.Now(), quickest: math.MaxInt64, stage: lang.Say("searching")}
	c.search = &harness.Search{Solver: c.watched(subject(running)), Jobs: o.Jobs, Diagnose: !o.VerdictOnly, Shrink: !o.VerdictOnly && o.Only == nil}
	r := Result{Name: c.search.Solver.Name, Verdict: program.AC, OnlyGiven: o.Only != nil}

	failed, found := c.find(ctx, &r.Passed)
	if err := cmp.Or(ctx.Err(), c.trouble); err != nil {
		return Result{}, err
	}
	if found {
		r.Verdict, r.Counterexample = verdictOf(failed), counterexampleOf(failed)
		if o.Found != nil && !o.VerdictOnly && c.quickest >= slowRun && r.Verdict != program.TLE {
			o.Found(r)
		}
		explaining, cancel := context.WithTimeout(ctx, cmp.Or(o.ExplainTime, DefaultExplainTime))
		defer cancel()
		context.AfterFunc(explaining, stop)
		c.stage = lang.Say("%v, explaining", r.Verdict)
		r.describe(failed, c.search.Explain(explaining, failed))
	}
	r.Runs, r.Elapsed = c.runs, time.Since(c.began)
	return r, cmp.Or(ctx.Err(), c.trouble)
}

type checker struct {
	Options
	search *harness.Search
	began  time.Time
	stage  lang.Phrase
	// quickest is the shortest run of the search. A busy machine can make any one run slow.
	quickest time.Duration

	mu      sync.Mutex
	runs    int
	trouble error // the first run that said nothing of the program
}

// watched is the solver, with its runs counted.
func (c *checker) watched(s harness.Solver) harness.Solver {
	solve := s.Solve
	s.Solve = func(dice []int) (answer int, err error) {
		defer func() { c.count(s.Name, err) }() // even if it panics
		return solve(dice)
	}
	return s
}

func (c *checker) count(name string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.runs++; c.Progress != nil {
		c.Progress(name, c.stage, c.runs)
	}
	if errors.Is(err, program.ErrNotRun) && !errors.Is(err, context.Canceled) {
		c.trouble = cmp.Or(c.trouble, err)
	}
}

// describe fills in what the harness made of the first failure.
func (r *Result) describe(first harness.Result, f *harness.Failure) {
	if f.Result.Outcome == harness.Flaky {
		r.Counterexample.Flaky, r.Counterexample.Reason = true, lang.OfError(f.Result.Err)
		return
	}
	r.Counterexample = counterexampleOf(f.Result)
	r.Findings, _ = f.Why.(diagnose.Findings)
	if r.Diagnosis != nil {
		r.Evidence = new(faults.EvidenceOf(faults.Game(r.Diagnosis.Explanations[0]...), f.Result.Dice))
	} else if first.Outcome == harness.Wrong {
		r.Best = game.True.BestPlay(f.Result.Dice)
	}
}

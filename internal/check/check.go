// Package check judges a program: it searches for an input that the program
// fails, reproduces the failure, and then explains or shrinks it.
package check

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/program"
)

// Options says where and how long to search.
type Options struct {
	Only    []game.Input // if there are any, no other input is run
	Earlier []game.Input // failures from before, which are tried first
	Time    time.Duration
	Full    bool // run the whole suite, however long it takes
	Seed    uint64
	Jobs    int

	VerdictOnly bool                         // neither diagnose nor shrink
	Progress    func(stage string, runs int) // if set, called from any goroutine
}

// A Subject returns a solver whose runs end when ctx is done.
type Subject func(ctx context.Context) harness.Solver

// CompileError returns the result of a source whose build ended in a CE. It
// reports false for any other error, and for none.
func CompileError(source program.Source, buildErr error) (Result, bool) {
	failure, ok := errors.AsType[*program.Failure](buildErr)
	if !ok {
		return Result{}, false
	}
	return Result{Name: source.Name(), Verdict: failure.Verdict, Compiler: failure.Stderr}, true
}

// Program is Run, with notes on what a judge would make of the program's ways.
func Program(ctx context.Context, p *program.Program, o Options) (Result, error) {
	r, err := Run(ctx, p.Solver, o)
	if err != nil {
		return r, err
	}
	if r.Verdict != program.TLE { // which would take as long again
		r.Notes = p.Notes(ctx, game.Input(0).Dice())
	}
	if note := p.FixedFileNote(); note != "" && r.deaf {
		r.Notes, r.Hints = append(r.Notes, note), nil
	}
	return r, ctx.Err()
}

// Run judges a subject. An error means that no verdict was reached.
func Run(ctx context.Context, subject Subject, o Options) (Result, error) {
	c := &checker{Options: o, subject: subject, began: time.Now(), random: gen.Seeded(o.Seed), ran: map[game.Input]bool{}, outputs: map[string]bool{}}
	r := Result{Name: subject(ctx).Name, Verdict: program.AC, OnlyGiven: len(o.Only) > 0}
	failure, err := c.search(ctx, &r.Passed)
	if failure != nil {
		err = c.investigate(ctx, *failure, &r)
		r.deaf = len(c.outputs) == 1 && r.Passed.Total() == 0
	}
	r.Runs, r.Elapsed = int(c.runs.Load()), time.Since(c.began)
	if ctx.Err() != nil {
		return r, ctx.Err()
	}
	return r, err
}

type checker struct {
	Options
	subject Subject
	began   time.Time
	random  *rand.Rand
	stage   string
	runs    atomic.Int64

	ran        map[game.Input]bool
	seen       []diagnose.Observation
	outputs    map[string]bool // the first two distinct ones
	unanswered int             // runs that gave no number
}

// solver is the subject, with its runs counted.
func (c *checker) solver(ctx context.Context) harness.Solver {
	s := c.subject(ctx)
	solve := s.Solve
	s.Solve = func(dice []int) (int, error) {
		answer, err := solve(dice)
		if runs := c.runs.Add(1); c.Progress != nil {
			c.Progress(c.stage, int(runs))
		}
		return answer, err
	}
	return s
}

// record keeps what a run showed. It returns an error for a run that says
// nothing of the program.
func (c *checker) record(r harness.Result) error {
	if verdictOf(r) == "" {
		return r.Err
	}
	in := game.InputOf(r.Dice)
	switch {
	case r.Outcome != harness.Right && r.Outcome != harness.Wrong:
		c.unanswered++
	case !c.ran[in]:
		c.seen = append(c.seen, diagnose.Observation{Input: in, Got: r.Answer})
	}
	c.ran[in] = true
	if len(c.outputs) < 2 {
		c.outputs[counterexampleOf(r).Got] = true
	}
	return nil
}

// Package check judges programs: it searches for an input that a program fails,
// and has the harness explain the failure.
package check

import (
	"context"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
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
	SuiteOnly   bool // stop at the end of the suite, even if there is time left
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

// A Subject returns a solver whose runs end when ctx is done.
type Subject func(ctx context.Context) engine.Solver

// Builtin makes a subject of a solver that runs in this process.
func Builtin(s engine.Solver) Subject {
	s.MinDice, s.MaxDice = game.InputDice, game.InputDice
	return func(context.Context) engine.Solver { return s }
}

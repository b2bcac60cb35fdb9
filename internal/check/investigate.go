package check

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/shrink"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// shrinkTime keeps a slow program from being shrunk for minutes.
const shrinkTime = 10 * time.Second

// investigate fills in r from the first failure.
func (c *checker) investigate(ctx context.Context, failure harness.Result, r *Result) error {
	r.Verdict, r.Counterexample = verdictOf(failure), counterexampleOf(failure)
	// A TLE has been run twice already, and every further try would be as slow.
	if r.Verdict == program.TLE || !c.confirm(ctx, failure, r) || r.OnlyGiven || c.VerdictOnly {
		return nil
	}

	if failure.Outcome == harness.Wrong {
		diagnosis, err := c.diagnose(ctx)
		if err != nil {
			return err
		}
		if diagnosis != nil {
			simplest := diagnosis.Simplest
			if c.confirm(ctx, harness.Result{Dice: simplest.Input.Dice(), Outcome: harness.Wrong, Answer: simplest.Got, Want: simplest.Want()}, r) {
				r.Diagnosis = diagnosis
			}
			return nil
		}
	}

	simpler, err := c.shrink(ctx, failure)
	if err != nil {
		return err
	}
	if !slices.Equal(simpler.Dice, failure.Dice) && !c.confirm(ctx, simpler, r) {
		return nil
	}
	if failure.Outcome == harness.Wrong {
		hints := diagnose.HintsFrom(c.seen)
		r.Hints = &hints
	}
	return nil
}

// confirm makes a failure the counterexample and runs it again. It reports
// whether it recurred.
func (c *checker) confirm(ctx context.Context, failure harness.Result, r *Result) bool {
	c.stage = "confirming"
	r.Counterexample = counterexampleOf(failure)
	if again := c.solver(ctx).Reproduce(failure); again.Outcome == harness.Flaky {
		r.Counterexample.Flaky, r.Counterexample.Reason = true, again.Err.Error()
	}
	return !r.Counterexample.Flaky
}

func (c *checker) diagnose(ctx context.Context) (*diagnose.Diagnosis, error) {
	c.stage = "diagnosing"
	var askErr error
	ask := func(inputs []game.Input) ([]diagnose.Observation, bool) {
		before := len(c.seen)
		_, err := c.runWhile(ctx, inputs, func(harness.Result) bool { return true })
		askErr = errors.Join(askErr, err)
		return c.seen[before:], askErr == nil && c.unanswered == 0
	}
	// These show every named fault, so a second one cannot hide behind the first.
	if _, ok := ask(slices.DeleteFunc(suite.Inputs()[:suite.NamedTier], func(in game.Input) bool { return c.ran[in] })); !ok {
		return nil, askErr
	}
	diagnosis := diagnose.Diagnose(c.seen, ask)
	return diagnosis, askErr
}

// shrink returns a failure with the same verdict on simpler dice.
func (c *checker) shrink(ctx context.Context, failure harness.Result) (harness.Result, error) {
	c.stage = "shrinking"
	solver, deadline := c.solver(ctx), time.Now().Add(shrinkTime)
	var err error
	shrink.Minimize(failure.Dice, game.InputDice, func(dice []int) bool {
		if err != nil || time.Now().After(deadline) {
			return false
		}
		r := solver.Run(dice)
		err = cmp.Or(c.record(r), ctx.Err())
		same := r.Outcome == failure.Outcome && verdictOf(r) == verdictOf(failure) && counterexampleOf(r).Reason == counterexampleOf(failure).Reason
		if same {
			failure = r
		}
		return same
	})
	return failure, err
}

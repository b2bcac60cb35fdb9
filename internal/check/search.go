package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/suite"
)

const randomBatch = 1024

// search returns the first failure, or nil when the time is up.
func (c *checker) search(ctx context.Context, passed *Coverage) (*harness.Result, error) {
	c.stage = "searching"
	if len(c.Only) > 0 {
		return c.try(ctx, c.Only, len(c.Only), &passed.Given)
	}
	if failure, err := c.try(ctx, c.Earlier, len(c.Earlier), &passed.Earlier); failure != nil || err != nil {
		return failure, err
	}
	inputs, required := suite.Inputs(), suite.NamedTier
	if c.Full {
		required = len(inputs)
	}
	failure, err := c.try(ctx, inputs, required, &passed.Suite)
	for failure == nil && err == nil && c.hasTime() {
		inputs = make([]game.Input, randomBatch)
		for i := range inputs {
			inputs[i] = game.InputOf(gen.Mixed(c.random, game.InputDice))
		}
		failure, err = c.try(ctx, inputs, 0, &passed.Random)
	}
	return failure, err
}

func (c *checker) hasTime() bool { return time.Since(c.began) < c.Time }

// try runs inputs until one fails or, after the required ones, the time is up.
// It adds to passed how many passed before that.
func (c *checker) try(ctx context.Context, inputs []game.Input, required int, passed *int) (*harness.Result, error) {
	results, err := c.runWhile(ctx, inputs, func(i int, r harness.Result) bool {
		return !r.Failed() && (i+1 < required || c.hasTime())
	})
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(results, harness.Result.Failed); i >= 0 {
		*passed += i
		return &results[i], nil
	}
	*passed += len(results)
	return nil, nil
}

// runWhile runs inputs in parallel until more says no, and returns the results
// in order. A time-out abandons the other runs, each of which could otherwise
// want the whole limit again to itself.
func (c *checker) runWhile(ctx context.Context, inputs []game.Input, more func(i int, r harness.Result) bool) ([]harness.Result, error) {
	batchCtx, abandon := context.WithCancel(ctx)
	defer abandon()
	solver := c.solver(batchCtx)
	results := make([]harness.Result, len(inputs))
	started := parallel.While(len(inputs), c.Jobs, func(i int) bool {
		results[i] = solver.Run(inputs[i].Dice())
		if results[i].Outcome == harness.TimedOut {
			abandon()
		}
		return batchCtx.Err() == nil && more(i, results[i])
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	results = slices.DeleteFunc(results[:started], func(r harness.Result) bool { return errors.Is(r.Err, context.Canceled) })
	for _, r := range results {
		if err := c.record(r); err != nil {
			return nil, err
		}
	}
	return results, nil
}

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
	always := func() bool { return true }
	if len(c.Only) > 0 {
		return c.try(ctx, c.Only, always, &passed.Given)
	}
	if failure, err := c.try(ctx, c.Earlier, always, &passed.Earlier); failure != nil || err != nil {
		return failure, err
	}
	inputs, required := suite.Inputs(), suite.NamedTier
	if c.Full {
		required = len(inputs)
	}
	failure, err := c.try(ctx, inputs[:required], always, &passed.Suite)
	for inputs, counter := inputs[required:], &passed.Suite; failure == nil && err == nil && c.hasTime(); {
		failure, err = c.try(ctx, inputs, c.hasTime, counter)
		inputs, counter = c.randomInputs(), &passed.Random
	}
	return failure, err
}

func (c *checker) hasTime() bool { return time.Since(c.began) < c.Time }

func (c *checker) randomInputs() []game.Input {
	inputs := make([]game.Input, randomBatch)
	for i := range inputs {
		inputs[i] = game.InputOf(gen.Mixed(c.random, game.InputDice))
	}
	return inputs
}

// try runs inputs until one fails or goOn says no, and adds to passed how many
// passed before that.
func (c *checker) try(ctx context.Context, inputs []game.Input, goOn func() bool, passed *int) (*harness.Result, error) {
	results, err := c.runWhile(ctx, inputs, func(r harness.Result) bool { return !r.Failed() && goOn() })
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
func (c *checker) runWhile(ctx context.Context, inputs []game.Input, more func(harness.Result) bool) ([]harness.Result, error) {
	batchCtx, abandon := context.WithCancel(ctx)
	defer abandon()
	solver := c.solver(batchCtx)
	results := make([]harness.Result, len(inputs))
	started := parallel.While(len(inputs), c.Jobs, func(i int) bool {
		results[i] = solver.Run(inputs[i].Dice())
		if results[i].Outcome == harness.TimedOut {
			abandon()
		}
		return batchCtx.Err() == nil && more(results[i])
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

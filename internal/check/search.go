package check

import (
	"context"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/suite"
)

const randomBatch = 1024

// find returns the first failure, or reports that the time is up.
func (c *checker) find(ctx context.Context, passed *Coverage) (failed harness.Result, found bool) {
	fails := func(ctx context.Context, games [][]int, count *int) bool {
		for _, r := range c.search.Find(ctx, games) {
			c.quickest = min(c.quickest, r.Elapsed)
			if failed = r; r.Failed() {
				return true
			}
			*count++
		}
		return false
	}
	if c.Only != nil {
		found = fails(ctx, c.Only, &passed.Given)
		return failed, found
	}
	games, required := suite.Games(), suite.NamedTier
	if c.Full {
		required = len(games)
	}
	timed, cancel := context.WithDeadline(ctx, c.began.Add(c.Time))
	defer cancel()
	found = fails(ctx, c.Earlier, &passed.Earlier) || fails(ctx, games[:required], &passed.Suite) || fails(timed, games[required:], &passed.Suite)
	for random := gen.Seeded(c.Seed); !found && timed.Err() == nil; {
		games = make([][]int, randomBatch)
		for i := range games {
			games[i] = gen.Mixed(random, game.InputDice)
		}
		found = fails(timed, games, &passed.Random)
	}
	return failed, found
}

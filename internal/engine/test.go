package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// Check runs a solver on one game, and shrinks a failure. It starts no process.
func Check(s Solver, dice []int) error {
	search := Search{Solver: s, Shrink: true}
	return search.test(fresh.Site{}, [][]int{dice})
}

// Test runs a solver on the suite, and until a counter of 8 bits has come round.
// The deadline is that of go test, or zero.
func Test(site fresh.Site, s Solver, deadline time.Time) error {
	if reason := s.Declines(game.InputDice); reason != nil {
		return fmt.Errorf("%s cannot be tested, since the suite has ten dice: %w", s.Name, reason)
	}
	search := Search{Solver: s, Shrink: true, Diagnose: true, Deadline: deadline, cheap: true}
	return search.test(site, slices.Concat(suite.Games(), game.GamesOf(wrapAround(shortPeriod))))
}

// test runs the games of YUTDIFF_DICE and then the games given. A replay only adds
// games, so a forgotten one can hide nothing.
func (s *Search) test(site fresh.Site, games [][]int) error {
	return s.RunAt(context.Background(), site, func(ctx context.Context) (*Sighting, error) {
		replayed, err := cases.FromEnvironment()
		if err != nil {
			return nil, err
		}
		return s.FirstFailure(ctx, slices.Concat(replayed, games))
	})
}

// RunAt is the way from a test's work to its verdict. It returns the failure that
// work sees as an explained *Failure, and else the error of work.
//
// In a fresh process, a test's site answers its parent instead, and the result is fresh.ErrNotRun.
func (s *Search) RunAt(ctx context.Context, site fresh.Site, work func(context.Context) (*Sighting, error)) error {
	if site.Test != "" && fresh.IsChild() {
		site.Serve(s.Solver.Solve, s.Solver.Timeout, func(ctx context.Context) *fresh.Ending {
			seen, _ := work(ctx) // the parent asks only whether there is a failure
			return seen.ending()
		})
		return fresh.ErrNotRun
	}
	seen, err := work(ctx)
	if seen == nil {
		return err
	}
	return s.Explain(ctx, *seen, site.Origin())
}

func (seen *Sighting) ending() *fresh.Ending {
	if seen == nil {
		return nil
	}
	r := seen.Result
	return &fresh.Ending{Calls: seen.Past.Calls + 1, Dice: r.Dice, Reply: call.Reply{Answer: r.Answer, Err: r.Err}}
}

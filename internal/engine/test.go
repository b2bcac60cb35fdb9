package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// Check runs a solver on one game, and shrinks a failure.
func Check(site fresh.Site, s Solver, dice []int) (*Failure, error) {
	search := Search{Solver: s, Shrink: true}
	return search.test(site, [][]int{dice})
}

// Test runs a solver on the suite, and until a counter of 8 bits has come round.
func Test(site fresh.Site, s Solver) (*Failure, error) {
	if reason := s.declines(game.InputDice); reason != nil {
		return nil, fmt.Errorf("%s cannot be tested, since the suite has ten dice: %w", s.Name, reason)
	}
	search := Search{Solver: s, Shrink: true, Diagnose: true, cheap: true, shortest: game.InputDice}
	return search.test(site, slices.Concat(suite.Games(), game.GamesOf(wrapAround(shortPeriod))))
}

// test runs the games of YUTDIFF_DICE and then the games given, and explains the
// first failure. A replay only adds games, so a forgotten one can hide nothing.
func (s *Search) test(site fresh.Site, games [][]int) (*Failure, error) {
	find := func(ctx context.Context) (*Sighting, error) {
		replayed, err := cases.FromEnvironment()
		if err != nil {
			return nil, err
		}
		return s.firstFailureInOneBatch(ctx, slices.Concat(replayed, games))
	}
	if fresh.IsChild() {
		return serve(site, s.Solver, false, find)
	}
	seen, err := find(context.Background())
	if seen == nil {
		return nil, err
	}
	return s.Explain(context.Background(), *seen, site.Origin()), nil
}

// serve stands in for a test or a sweep in a fresh process. Its work is done only
// if the parent asks for that, and a failure is not explained.
func serve(site fresh.Site, s Solver, isSweep bool, work func(context.Context) (*Sighting, error)) (*Failure, error) {
	if failed := site.Play(s.Solve, s.Timeout); failed {
		return nil, fresh.ErrNotRun
	}
	ctx, err := site.OwnWork(isSweep)
	if err != nil {
		return nil, err
	}
	seen, err := work(ctx)
	if seen == nil {
		return nil, err
	}
	r := seen.Result
	site.Report(fresh.Ending{Calls: seen.Past.Calls + 1, Dice: r.Dice, Reply: call.Reply{Answer: r.Answer, Err: r.Err}})
	return Unexplained(r), err
}

// Package crosscheck runs solvers on the games of a case file, a batch at a time,
// and counts them.
package crosscheck

import (
	"context"
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// An Agreement is what the cross-check of one game came to.
type Agreement int

// The agreements.
const (
	Agree     Agreement = iota
	Unchecked           // only the arbiter's own method answered, so nothing independent was compared
	Misstated           // the case expects another answer
	Failed              // a solver failed
)

// Disagrees reports whether something was found to be wrong.
func (a Agreement) Disagrees() bool { return a == Misstated || a == Failed }

// A Game is the cross-check of one case.
type Game struct {
	Case      cases.Case
	Answer    int
	Agreement Agreement
	Results   []engine.Result
	Failures  []*engine.Failure
	Best      game.Play
}

// Counts says how many games there were, and how they ended.
type Counts struct{ Games, Disagreements, Unchecked int }

// A CrossCheck runs every solver on each game.
type CrossCheck struct {
	Solvers  []engine.Solver
	Jobs     int
	Quiet    bool // only disagreements are shown
	Show     func(Game)
	OriginOf func(engine.Solver) fresh.Origin // if set, failures are confirmed in a fresh process

	Counts
	Featured  Game // the first disagreement, or else the first game
	diagnosed []string
}

// Run cross-checks a batch, and shows its games in order.
func (c *CrossCheck) Run(ctx context.Context, batch []cases.Case) error {
	games, errs := make([]Game, len(batch)), make([]error, len(batch))
	done := parallel.While(len(batch), c.Jobs, func(i int) bool {
		games[i], errs[i] = c.judge(batch[i], c.Games+i == 0)
		return errs[i] == nil && ctx.Err() == nil
	})
	for i, g := range games[:done] {
		if errs[i] != nil {
			return fmt.Errorf("%v: %w", batch[i].Where, errs[i])
		}
		g.Failures = c.explain(ctx, g.Results)
		c.count(g)
		if c.shows(g) {
			c.Show(g)
		}
	}
	return ctx.Err()
}

func (c *CrossCheck) shows(g Game) bool { return !c.Quiet || g.Agreement.Disagrees() }

func (c *CrossCheck) judge(given cases.Case, first bool) (Game, error) {
	results, err := engine.CrossCheck(given.Dice, c.Solvers...)
	if err != nil {
		return Game{}, err
	}
	g := Game{Case: given, Answer: results[0].Want, Results: results}
	// On a long game the arbiter is the reference solver itself.
	independent := func(r engine.Result) bool {
		return r.Outcome == engine.Right && (r.Solver != game.ReferenceName || len(r.Dice) <= game.SearchDice)
	}
	switch {
	case given.HasWant && given.Want != g.Answer:
		g.Agreement = Misstated
	case slices.ContainsFunc(results, engine.Result.Failed):
		g.Agreement = Failed
	case !given.HasWant && !slices.ContainsFunc(results, independent):
		g.Agreement = Unchecked
	}
	if first || c.shows(g) {
		g.Best = game.True.BestPlay(given.Dice)
	}
	return g, nil
}

// explain shrinks each failure, and diagnoses the first wrong answer of each solver.
func (c *CrossCheck) explain(ctx context.Context, results []engine.Result) (failures []*engine.Failure) {
	for i, r := range results {
		if !r.Failed() {
			continue
		}
		search := engine.Search{Solver: c.Solvers[i], Jobs: c.Jobs, Shrink: true}
		search.Solver.Replay = func(dice []int) string {
			return text.Command(text.Program(), "--impl", r.Solver) + " " + cases.Format(dice)
		}
		search.Diagnose = r.Outcome == engine.Wrong && !slices.Contains(c.diagnosed, r.Solver)
		if search.Diagnose {
			c.diagnosed = append(c.diagnosed, r.Solver)
		}
		var origin fresh.Origin
		if c.OriginOf != nil {
			origin = c.OriginOf(c.Solvers[i])
		}
		failures = append(failures, search.Explain(ctx, engine.Sighting{Result: r}, origin))
	}
	return failures
}

func (c *CrossCheck) count(g Game) {
	c.Games++
	isFirstDisagreement := g.Agreement.Disagrees() && c.Disagreements == 0
	if c.Games == 1 || isFirstDisagreement {
		c.Featured = g
	}
	if g.Agreement.Disagrees() {
		c.Disagreements++
	} else if g.Agreement == Unchecked {
		c.Unchecked++
	}
}

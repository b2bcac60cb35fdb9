package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/report"
	"github.com/yutdiff/yutdiff/internal/report/page"
	"github.com/yutdiff/yutdiff/internal/report/view"
)

type crossCheck struct {
	*app
	input diceInput
	impls []string
	jobs  int
	quiet bool
	html  outputFile

	games, shown, disagreements int
	featured                    view.Game // for the page: the first disagreement, or else the first game
}

func (a *app) crossCheckCommand() *cobra.Command {
	c := &crossCheck{app: a, input: diceInput{app: a}}
	cmd := &cobra.Command{
		Use:   "compare [DICE...]",
		Short: "Cross-check solvers of dice yut-nori (Baekjoon 17825)",
		Long: `Run independent solvers of dice yut-nori (Baekjoon 17825) on each game, and show
their answers and times, whether they agree, and a best play. Games come from
the arguments, from -f FILE, or from standard input.

Exit status: 0 agreement or AC, 1 any other verdict, 2 bad input, bad usage or
a missing toolchain, 130 interrupted.`,
		Example: `  compare 1 2 3 4 1 2 3 4 1 2
  compare --board --html game.html 5123455324
  compare -q --impl bitmask,memo -f cases.txt
  compare check solution.py`,
		Args: cobra.ArbitraryArgs,
		RunE: c.run,
	}
	c.input.addFlag(cmd, "read games from a case `FILE`")
	a.implFlag(cmd, &c.impls, "run only these `SOLVERS`")
	cmd.Flags().BoolVarP(&c.quiet, "quiet", "q", false, "show only disagreements and the summary")
	jobsFlag(cmd, &c.jobs)
	htmlFlag(cmd, &c.html)
	a.jsonFlag(cmd)
	a.boardFlag(cmd)
	return cmd
}

func (c *crossCheck) run(cmd *cobra.Command, args []string) error {
	solvers, err := c.pickSolvers(c.impls)
	if err != nil {
		return err
	}
	err = c.input.eachBatch(cmd, args, 32*c.jobs, func(batch []cases.Case) error { return c.batch(cmd.Context(), solvers, batch) })
	if err != nil {
		return err
	}
	c.summarize()
	return c.html.write(func() ([]byte, error) {
		if c.games > 1 {
			c.note(fmt.Sprintf("a page shows one game: %s shows %v", c.html, c.featured.Case.Where))
		}
		return page.Game(c.featured)
	})
}

func (c *crossCheck) batch(ctx context.Context, solvers []harness.Solver, batch []cases.Case) error {
	games, plays, errs := make([]view.Game, len(batch)), make([]game.Play, len(batch)), make([]error, len(batch))
	done := parallel.While(len(batch), c.jobs, func(i int) bool {
		g := view.Game{Case: batch[i]}
		if g.Results, errs[i] = harness.CrossCheck(g.Case.Dice, solvers...); errs[i] != nil {
			return false
		}
		if slices.ContainsFunc(g.Results, harness.Result.Failed) {
			g.Failure = harness.Check(g.Case.Dice, solvers...)
		}
		if games[i] = g; c.shows(g) {
			plays[i] = game.True.BestPlay(g.Case.Dice)
		}
		return ctx.Err() == nil
	})
	for i, g := range games[:done] {
		if errs[i] != nil {
			return fmt.Errorf("%v: %w", batch[i].Where, errs[i])
		}
		c.tally(g)
		if c.shows(g) {
			c.separate()
			c.out.Game(g, plays[i])
		}
	}
	return ctx.Err()
}

func (c *crossCheck) shows(g view.Game) bool { return !c.quiet || !g.Agree() }

func (c *crossCheck) tally(g view.Game) {
	if c.games++; c.games == 1 || !g.Agree() && !c.disagreed {
		c.featured = g
	}
	if !g.Agree() {
		c.disagreements++
		c.disagreed = true
	}
}

// separate puts a blank line between blocks of text.
func (c *crossCheck) separate() {
	if c.shown++; c.shown > 1 && !c.out.JSON {
		fmt.Fprintln(c.out)
	}
}

func (c *crossCheck) summarize() {
	switch summary := report.Summary(c.games, c.disagreements); {
	case c.games == 1 && !c.quiet:
	case c.out.JSON:
		c.note(summary)
	default:
		c.separate()
		fmt.Fprintln(c.out, summary)
	}
}

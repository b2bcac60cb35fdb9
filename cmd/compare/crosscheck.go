package main

import (
	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/crosscheck"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/page"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/lang"
)

type crossCheck struct {
	*app
	input diceInput
	impls []string
	games crosscheck.CrossCheck
	html  outputFile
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
	cmd.Flags().BoolVarP(&c.games.Quiet, "quiet", "q", false, "show only disagreements and the summary")
	jobsFlag(cmd, &c.games.Jobs)
	htmlFlag(cmd, &c.html)
	a.jsonFlag(cmd)
	a.boardFlag(cmd)
	return cmd
}

func (c *crossCheck) run(cmd *cobra.Command, args []string) (err error) {
	c.games.Solvers, err = c.pickSolvers(c.impls)
	if err != nil {
		return err
	}
	if err := c.html.refuse(c.input.files()...); err != nil {
		return err
	}
	c.games.Show, c.games.OriginOf = c.out.Game, c.originOf
	err = c.input.eachBatch(cmd, args, 32*c.games.Jobs, func(games []cases.Case) error { return c.games.Run(cmd.Context(), games) })
	c.disagreed = c.games.Disagreements > 0
	if err != nil {
		return err
	}
	if c.games.Games > 1 || c.games.Quiet {
		c.summarize()
	}
	if c.html != "" && c.games.Games > 1 {
		c.note(c.in(lang.Say("a page shows one game: %s shows %v", string(c.html), c.games.Featured.Case.Where)))
	}
	return c.write(c.html, func() ([]byte, error) { return page.Game(c.games.Featured, c.games.Counts, c.out.Language) })
}

func (c *crossCheck) summarize() {
	if c.out.JSON {
		c.note(view.Summary(c.games.Counts).String())
	} else {
		c.out.Summary(c.games.Counts)
	}
}

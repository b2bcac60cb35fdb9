package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/page"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

type checkCommand struct {
	*app
	limits     build.Options
	judge      check.Programs
	impls      []string
	input      diceInput
	dice       string
	save, html outputFile
	pages      string
}

func (a *app) checkCommand() *cobra.Command {
	c := &checkCommand{app: a, input: diceInput{app: a}}
	c.judge = check.Programs{
		Options: check.Options{Time: 30 * time.Second, ExplainTime: check.DefaultExplainTime},
		Replay:  c.replay, BatchSweep: c.batchSweep, Note: a.note,
	}
	cmd := &cobra.Command{
		Use:   "check FILE... | FOLDER | -- COMMAND [ARGS...]",
		Short: "Judge your solution, find an input that it fails, and say why",
		Long: `Build a solution, run it as the judge would, and search for an input that it
fails. For a wrong answer, name the rules that it misreads.

The extension picks the language: .c .cpp .py .java .kt .js .go .rs. Name an
executable as it is, and run anything else as a command after --. Several files
are shown in one table, and the solutions under a folder are ranked.

This is no sandbox: the program runs with your rights.`,
		Example: `  compare check 윷놀이.py
  compare check --full --html report.html main.cpp
  compare check --save failures.txt Main.java
  compare check --lang ko study --out pages
  compare check -- ruby solution.rb`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.Var(span{value: &c.judge.Time}, "time", "how long to search; the first 24 inputs always run, and without this flag a folder's programs stop after the suite")
	flags.Var(span{&c.judge.ExplainTime, time.Millisecond}, "explain-time", "how long to diagnose and shrink a failure")
	flags.BoolVar(&c.judge.Full, "full", false, "run the whole suite, however long it takes")
	c.input.addFlag(cmd, "run only the cases of this `FILE`, or folder of tests")
	flags.StringVar(&c.dice, "dice", "", "judge on these `DICE` alone")
	flags.Var(&c.save, "save", "add the counterexample to this case file")
	flags.BoolVar(&c.judge.NoHistory, "no-history", false, "neither begin with earlier failures nor remember this one")
	flags.StringVar(&c.pages, "out", "", "also write a page for each program, and an index, into this `DIR`")
	cmd.MarkFlagsMutuallyExclusive("file", "dice", "full")
	a.implFlag(cmd, &c.impls, "judge these built-in `SOLVERS`")
	programFlags(cmd, &c.limits)
	jobsFlag(cmd, &c.judge.Jobs)
	seedFlag(cmd, &c.judge.Seed)
	htmlFlag(cmd, &c.html)
	a.jsonFlag(cmd)
	a.boardFlag(cmd)
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, args []string) error {
	if (len(args) == 0) == (len(c.impls) == 0) {
		return errors.New("name a program: compare check FILE, compare check -- COMMAND, or else compare check --impl SOLVER")
	}
	// Saving only adds lines, so it may go to the very file that -f reads.
	if err := c.html.refuse(append(c.input.files(), string(c.save))...); err != nil {
		return err
	}
	if err := c.readCases(cmd); err != nil {
		return err
	}
	group, err := c.build(cmd, args, c.limits, c.save, c.html)
	if err != nil {
		return err
	}
	defer group.Close()

	site, err := c.planPages(group)
	if err != nil {
		return err
	}

	c.judge.Rank = fromFolder(group)
	c.judge.SuiteOnly = c.judge.Rank && !cmd.Flags().Changed("time")
	bar := c.showProgress(len(group.Entries)+len(c.impls) == 1 && !c.judge.Rank)
	results, err := c.judgeAll(cmd.Context(), group)
	bar.end()
	judged := page.Group{Results: results, Skipped: withoutPages(group.Skipped), Ranked: c.judge.Rank}
	// Whatever was judged before an error or Ctrl-C is still shown and saved.
	return errors.Join(err, group.Unbuilt, c.report(context.WithoutCancel(cmd.Context()), judged, site))
}

func (c *checkCommand) judgeAll(ctx context.Context, group program.Group) (results []check.Result, err error) {
	if len(c.impls) == 0 {
		return c.judge.Judge(ctx, group.Entries)
	}
	solvers, err := c.pickSolvers(c.impls)
	if err != nil {
		return nil, err
	}
	for _, s := range solvers {
		s.Replay = func(dice []int) string { return c.replay([]string{"--impl", s.Name}, dice) }
		r, err := check.Run(ctx, check.Builtin(s), c.originOf(s), c.judge.Options)
		results = append(results, r)
		if err != nil {
			return results, err
		}
	}
	return results, nil
}

// showProgress connects the search to a progress bar, and the verdicts to the output as they come.
func (c *checkCommand) showProgress(alone bool) *progress {
	bar := c.startProgress(-1)
	c.judge.Progress = func(name string, stage lang.Phrase, runs int) {
		bar.set(runs, c.in(lang.Say("%s: %v, run %d", text.Tail(name, 30), stage, runs)))
	}
	announce := func(r check.Result) {
		bar.end()
		c.note(fmt.Sprintf("%s: %s  %s", r.Name, r.Verdict, c.in(view.DiceAndHeadline(r))))
	}
	if !alone {
		c.judge.Judged = announce
	}
	c.judge.Found = func(r check.Result) {
		bar.end()
		if alone && c.out.JSON {
			announce(r)
		} else if alone {
			c.out.Found(r)
		}
		c.note(c.in(lang.Say("explaining for up to %v, which --explain-time can raise", c.judge.ExplainTime)))
	}
	return bar
}

func (c *checkCommand) report(ctx context.Context, g page.Group, site *page.Site) error {
	results := g.Results
	nothingJudged := len(results) == 0 || (len(results) == 1 && results[0].Verdict == "")
	if nothingJudged && len(g.Skipped) == 0 {
		return nil
	}
	for _, r := range results {
		c.disagreed = c.disagreed || r.Verdict != verdict.AC
		if r.Verdict == "" && c.out.JSON {
			c.note(r.Name + " was not judged")
		}
	}
	if !nothingJudged {
		c.out.Checks(results, g.Ranked)
	}
	_ = c.out.Flush() // so that the notes follow the table; the last Flush returns any error
	return errors.Join(c.saveCases(ctx, c.save, check.Counterexamples(results...)), c.writePage(g), c.writePages(site, g))
}

// readCases loads the cases that the flags name.
func (c *checkCommand) readCases(cmd *cobra.Command) error {
	if c.save != "" {
		saved, err := testset.Saved(cmd.Context(), string(c.save))
		if err != nil {
			return err
		}
		c.judge.Earlier = cases.TenDice(saved)
		if err := testset.CheckSave(cmd.Context(), string(c.save)); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("dice") {
		return c.input.eachBatch(cmd, []string{c.dice}, 1, c.judge.Give)
	}
	if c.input.file == "" {
		return nil
	}
	c.judge.VerdictOnly = true
	if info, err := os.Stat(c.input.file); err != nil || !info.IsDir() {
		return c.input.eachBatch(cmd, nil, 1024, c.judge.Give)
	}
	tests, err := testset.Import(cmd.Context(), c.input.file, c.note)
	if err != nil {
		return err
	}
	return c.judge.Give(tests)
}

// replay returns the command that judges a subject, named by its arguments, on one input.
func (c *checkCommand) replay(subject []string, dice []int) string {
	var flags []string
	if c.judge.ExplainTime != check.DefaultExplainTime {
		flags = []string{"--explain-time", c.judge.ExplainTime.String()}
	}
	return checkCommandFor(dice, slices.Concat(flags, programArguments(c.limits), subject))
}

func (c *checkCommand) batchSweep(subject []string) string {
	return text.Command(slices.Concat([]string{text.Program(), "sweep", "--batch"}, programArguments(c.limits), subject)...)
}

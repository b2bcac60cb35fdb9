package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/report/page"
	"github.com/yutdiff/yutdiff/internal/text"
)

type checkCommand struct {
	*app
	limits     program.Options
	search     check.Options
	input      diceInput
	dice       string
	save, html outputFile
	noHistory  bool
}

func (a *app) checkCommand() *cobra.Command {
	c := &checkCommand{app: a, input: diceInput{app: a}, search: check.Options{Time: 30 * time.Second}}
	cmd := &cobra.Command{
		Use:   "check FILE... | -- COMMAND [ARGS...]",
		Short: "Judge your solution, find an input that it fails, and say why",
		Long: `Build a solution, run it as the judge would, and search for an input that it
fails. For a wrong answer, name the rule that it misreads.

The extension picks the language: .c .cpp .py .java .js .go .rs. Run anything
else as a command after --. Several files are shown in one table.

This is no sandbox: the program runs with your rights.`,
		Example: `  compare check 윷놀이.py
  compare check --full --html report.html main.cpp
  compare check --save failures.txt Main.java
  compare check a.py b.cpp c.java
  compare check -- ruby solution.rb`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.Var(span{value: &c.search.Time}, "time", "how long to search; the first 24 inputs always run")
	flags.BoolVar(&c.search.Full, "full", false, "run the whole suite, however long it takes")
	c.input.addFlag(cmd, "run only the cases of this `FILE`")
	flags.StringVar(&c.dice, "dice", "", "run only these `DICE`")
	flags.Var(&c.save, "save", "add the counterexample to this case file")
	flags.BoolVar(&c.noHistory, "no-history", false, "neither begin with earlier failures nor remember this one")
	cmd.MarkFlagsMutuallyExclusive("file", "dice", "full")
	programFlags(cmd, &c.limits)
	jobsFlag(cmd, &c.search.Jobs)
	seedFlag(cmd, &c.search.Seed)
	htmlFlag(cmd, &c.html)
	a.jsonFlag(cmd)
	a.boardFlag(cmd)
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, args []string) error {
	sources := sourcesOf(cmd, args)
	if len(sources) == 0 {
		return errors.New("name a program: compare check FILE, or compare check -- COMMAND")
	}
	if err := c.readCases(cmd); err != nil {
		return err
	}
	// All are built first, so that a missing toolchain shows before any long search.
	programs, results := make([]*program.Program, len(sources)), make([]check.Result, len(sources))
	for i, source := range sources {
		p, err := program.Build(cmd.Context(), source, c.limits)
		if ce, ok := check.CompileError(source, err); ok {
			results[i] = ce
			continue
		}
		if err != nil {
			return err
		}
		defer p.Close()
		programs[i] = p
	}
	for i, p := range programs {
		if p != nil {
			var err error
			if results[i], err = c.judge(cmd.Context(), sources[i], p); err != nil {
				return err
			}
		}
		c.disagreed = c.disagreed || results[i].Verdict != program.AC
	}
	c.out.Checks(results)
	return errors.Join(c.saveCounterexamples(results), c.html.write(func() ([]byte, error) { return page.Checks(results) }))
}

// readCases loads the cases that the flags name.
func (c *checkCommand) readCases(cmd *cobra.Command) error {
	if c.save != "" {
		saved, err := cases.Saved(string(c.save))
		if err != nil {
			return err
		}
		c.search.Earlier = cases.TenDice(saved)
	}
	var given []string
	if cmd.Flags().Changed("dice") {
		given = []string{c.dice}
	} else if c.input.file == "" {
		return nil
	}
	return c.input.eachBatch(cmd, given, 1024, func(batch []cases.Case) error {
		for _, given := range batch {
			if len(given.Dice) != game.InputDice {
				return fmt.Errorf("%v has %s, but the judge always gives ten", given.Where, text.Count(len(given.Dice), "die"))
			}
			if right := game.True.Answer(given.Dice); given.HasWant && given.Want != right {
				return fmt.Errorf("%v expects %d, but the right answer is %d", given.Where, given.Want, right)
			}
		}
		c.search.Only = append(c.search.Only, cases.TenDice(batch)...)
		return nil
	})
}

func (c *checkCommand) judge(ctx context.Context, source program.Source, p *program.Program) (check.Result, error) {
	// The history is a convenience, so trouble with it is only noted.
	history, historyErr := check.HistoryOf(source)
	useHistory := historyErr == nil && !c.noHistory
	search := c.search
	if useHistory {
		var earlier []game.Input
		earlier, historyErr = history.Inputs()
		search.Earlier = slices.Concat(earlier, slices.DeleteFunc(slices.Clone(search.Earlier), func(in game.Input) bool { return slices.Contains(earlier, in) }))
	}

	bar := c.startProgress(-1)
	search.Progress = func(stage string, runs int) {
		bar.set(runs, fmt.Sprintf("%s: %s, %s", text.Tail(p.Name, 30), stage, text.Count(runs, "run")))
	}
	r, err := check.Program(ctx, p, search)
	bar.end()

	if found := r.Counterexample; err == nil && found != nil {
		r.Replay = c.replay(source, found.Dice)
		if useHistory && historyErr == nil {
			historyErr = history.Add(cases.Answered(found.Dice, found.Want))
		}
	}
	if useHistory && historyErr != nil {
		c.note(fmt.Sprintf("earlier failures are not being kept: %v", historyErr))
	}
	return r, err
}

func (c *checkCommand) replay(source program.Source, dice []int) string {
	words := slices.Concat([]string{"compare", "check", "--dice", strings.ReplaceAll(cases.Format(dice), " ", "")}, programArguments(c.limits))
	if source.File != "" {
		return text.Command(append(words, source.File)...)
	}
	return text.Command(slices.Concat(words, []string{"--"}, source.Command)...)
}

func (c *checkCommand) saveCounterexamples(results []check.Result) error {
	var found []cases.Case
	for _, r := range results {
		if r.Counterexample != nil {
			found = append(found, cases.Answered(r.Counterexample.Dice, r.Counterexample.Want))
		}
	}
	return c.saveCases(c.save, found)
}

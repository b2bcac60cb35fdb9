package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/measure"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/report/page"
)

type bench struct {
	*app
	impls      []string
	against    string
	limits     program.Options
	rounds     int
	turn       time.Duration
	seed       uint64
	file, html outputFile
}

func (a *app) benchCommand() *cobra.Command {
	b := &bench{app: a, rounds: 10, turn: 200 * time.Millisecond}
	cmd := &cobra.Command{
		Use:   "bench [FILE... | FOLDER] [-- COMMAND [ARGS...]]",
		Short: "Compare the speed of the built-in solvers, of two commits, or of programs",
		Long: `Measure the built-in solvers, or the programs given, in interleaved rounds on
uniform ten-dice games. Show medians with 95% intervals, and set each against
the first that is right. Programs are measured whole, with start-up and peak memory.

In a clone of yutdiff, --against sets each solver of the working tree against
itself at a git revision.`,
		Example: `  compare bench
  compare bench --impl memo,bitmask --out new.txt
  compare bench --against HEAD --impl bitmask
  compare bench --html speed.html old.cpp new.cpp`,
		RunE: b.run,
	}
	a.implFlag(cmd, &b.impls, "measure only these `SOLVERS`")
	cmd.Flags().StringVar(&b.against, "against", "", "compare the working tree with this git `REVISION`")
	cmd.Flags().Var(count{&b.rounds, measure.MinRounds, 1000}, "rounds", "samples of each; 30 with --against")
	cmd.Flags().Var(span{&b.turn, time.Millisecond}, "turn", "how long a built-in solver runs in each round; 60ms with --against")
	cmd.Flags().Var(&b.file, "out", "also write the samples in Go's benchmark format, for benchstat")
	programFlags(cmd, &b.limits)
	seedFlag(cmd, &b.seed)
	htmlFlag(cmd, &b.html)
	a.jsonFlag(cmd)
	return cmd
}

func (b *bench) run(cmd *cobra.Command, args []string) error {
	switch err := b.html.refuse(string(b.file)); {
	case err != nil:
		return err
	case len(args) > 0 && len(b.impls) > 0:
		return errors.New("give --impl or programs, not both: a program's time includes its start-up, and a solver's does not")
	case len(args) > 0 && b.against != "":
		return errors.New("--against compares the built-in solvers, and takes no programs")
	case b.against != "":
		return b.compareRevisions(cmd)
	}
	group, err := b.build(cmd, args, b.limits, b.file, b.html)
	if err != nil {
		return err
	}
	defer group.Close()
	for _, entry := range group.Entries {
		if b.disagreed = b.disagreed || entry.Program == nil; b.disagreed && !fromFolder(group) {
			b.out.Checks([]check.Result{check.CompileError(entry)}, false)
			return nil
		}
	}
	subjects, err := b.subjects(cmd.Context(), group, len(args) == 0)
	if err != nil {
		return err
	}
	bar := b.startProgress(b.rounds)
	series, err := measure.Rounds(cmd.Context(), subjects, b.rounds, func(done int) { bar.set(done, fmt.Sprintf("round %d of %d", done, b.rounds)) })
	if bar.end(); err != nil {
		return err
	}
	rows := measure.Summarize(series)
	b.out.Bench(rows, b.rounds)
	return errors.Join(group.Unbuilt, b.save(series, rows))
}

func (b *bench) subjects(ctx context.Context, group program.Group, builtIn bool) (subjects []measure.Subject, err error) {
	add := func(s measure.Subject, judgeErr error) {
		if subjects, err = append(subjects, s), judgeErr; s.FailsOn != nil {
			b.note(fmt.Sprintf("warning: %s is wrong (%s on %s), so its speed means little; compare check says why", s.Name, s.Verdict, cases.Format(s.FailsOn)))
		}
	}
	solvers, err := b.pickSolvers(b.impls)
	for i := 0; builtIn && i < len(solvers) && err == nil; i++ {
		add(measure.Solver(ctx, solvers[i], b.seed, b.turn))
	}
	for i := 0; i < len(group.Entries) && err == nil; i++ {
		add(measure.Program(ctx, group.Entries[i], b.seed))
	}
	return subjects, err
}

func (b *bench) compareRevisions(cmd *cobra.Command) error {
	// Many short turns give the machine less time to drift within a round.
	if !cmd.Flags().Changed("rounds") {
		b.rounds = 30
	}
	if !cmd.Flags().Changed("turn") {
		b.turn = 60 * time.Millisecond
	}
	bar := b.startProgress(-1)
	series, rows, err := measure.Revisions{
		Against: b.against, Solvers: b.impls, Rounds: b.rounds, Turn: b.turn, Seed: b.seed,
		Progress: func(done, total int) { bar.set(done, fmt.Sprintf("round %d of %d", done, total)) },
	}.Run(cmd.Context())
	if bar.end(); err != nil {
		return err
	}
	b.out.Revisions(rows, b.rounds)
	return b.save(series, rows)
}

func (b *bench) save(series []measure.Series, rows []measure.Row) error {
	return errors.Join(
		b.write(b.file, func() ([]byte, error) { return measure.Format(series) }),
		b.write(b.html, func() ([]byte, error) { return page.Bench(rows) }))
}

package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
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
	limits     program.Options
	rounds     int
	turn       time.Duration
	seed       uint64
	file, html outputFile
}

func (a *app) benchCommand() *cobra.Command {
	b := &bench{app: a, rounds: 10, turn: 200 * time.Millisecond}
	cmd := &cobra.Command{
		Use:   "bench [FILE...] [-- COMMAND [ARGS...]]",
		Short: "Compare the speed of the built-in solvers, or of programs",
		Long: `Measure the built-in solvers, or the programs given, in interleaved rounds on
uniform ten-dice games. Show medians with 95% intervals, and set each against
the first. Programs are measured whole, with start-up and peak memory.`,
		Example: `  compare bench
  compare bench --impl memo,bitmask --out new.txt
  compare bench --html speed.html old.cpp new.cpp`,
		RunE: b.run,
	}
	a.implFlag(cmd, &b.impls, "measure only these `SOLVERS`")
	cmd.Flags().Var(count{&b.rounds, measure.MinRounds, 1000}, "rounds", "samples of each")
	cmd.Flags().Var(span{&b.turn, time.Millisecond}, "turn", "how long a built-in solver runs in each round")
	cmd.Flags().Var(&b.file, "out", "also write the samples in Go's benchmark format, for benchstat")
	programFlags(cmd, &b.limits)
	seedFlag(cmd, &b.seed)
	htmlFlag(cmd, &b.html)
	a.jsonFlag(cmd)
	return cmd
}

func (b *bench) run(cmd *cobra.Command, args []string) error {
	ctx, sources := cmd.Context(), sourcesOf(cmd, args)
	var subjects []measure.Subject
	if len(sources) == 0 {
		solvers, err := b.pickSolvers(b.impls)
		if err != nil {
			return err
		}
		for _, s := range solvers {
			subjects = append(subjects, measure.Solver(s, b.seed, b.turn))
		}
	} else if len(b.impls) > 0 {
		return errors.New("give --impl or programs, not both: a program's time includes its start-up, and a solver's does not")
	}
	for _, source := range sources {
		p, err := b.build(ctx, source, b.limits)
		if p == nil {
			return err
		}
		defer p.Close()
		if err := b.warnIfWrong(ctx, p); err != nil {
			return err
		}
		subjects = append(subjects, measure.Program(p, b.seed))
	}
	return b.measure(ctx, subjects)
}

func (b *bench) warnIfWrong(ctx context.Context, p *program.Program) error {
	r, err := check.Run(ctx, p.Solver, check.Options{Jobs: runtime.GOMAXPROCS(0), VerdictOnly: true})
	if err == nil && r.Verdict != program.AC {
		b.note(fmt.Sprintf("warning: %s is wrong (%s on %s), so its speed means little; compare check says why", p.Name, r.Verdict, cases.Format(r.Counterexample.Dice)))
	}
	return err
}

func (b *bench) measure(ctx context.Context, subjects []measure.Subject) error {
	bar := b.startProgress(b.rounds)
	series, err := measure.Rounds(ctx, subjects, b.rounds, func(done int) { bar.set(done, fmt.Sprintf("round %d of %d", done, b.rounds)) })
	bar.end()
	if err != nil {
		return err
	}
	rows := measure.Summarize(series)
	b.out.Bench(rows, b.rounds)
	return errors.Join(
		b.file.write(func() ([]byte, error) { return measure.Format(series) }),
		b.html.write(func() ([]byte, error) { return page.Bench(rows) }))
}

package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

type sweepCommand struct {
	*app
	sweep        sweep.Sweep
	impls        []string
	limits       build.Options
	shard, dice  string
	merge, batch bool
	subject      []string // the arguments that name what is swept
}

func (a *app) sweepCommand() *cobra.Command {
	s := &sweepCommand{app: a, sweep: sweep.Sweep{Note: a.note}}
	cmd := &cobra.Command{
		Use:   "sweep --impl SOLVER | [--batch] FILE | [--batch] -- COMMAND [ARGS...]",
		Short: "Prove a solver or a program on all 9,765,625 inputs",
		Long: `Run a built-in solver or a program on every ten-dice input, and report how many
answers differ from the table and the simplest that does, or else the slowest.

A program is started once for each input, which takes days. With --batch it gets
many games in one run: it must read lines until its input ends, and print a line
for each. It need not flush.

With --state, the sweep can be stopped in any way and resumed by the same
command. With --shard, a scheduler such as GNU parallel can split it, and
--merge adds up the shards.`,
		Example: `  compare sweep --impl bitmask
  compare sweep --batch --state progress main.cpp
  parallel compare sweep --impl memo -j 1 --state st --shard {}/8 ::: $(seq 8)
  compare sweep --merge --state st`,
		RunE: s.run,
	}
	flags := cmd.Flags()
	a.implFlag(cmd, &s.impls, "the `SOLVER`")
	flags.BoolVar(&s.batch, "batch", false, "give the program many games in one run, a line each")
	flags.StringVar(&s.shard, "shard", "1/1", "sweep only part `I/N`, with I from 1")
	flags.StringVar(&s.sweep.Dir, "state", "", "keep progress in this `DIR`, and resume from it")
	flags.BoolVar(&s.merge, "merge", false, "run nothing: give the verdict of the shards in --state")
	flags.BoolVar(&s.sweep.AnyBuild, "any-build", false, "say that --state is about this same program, whatever its build; a changed program needs a new folder")
	flags.BoolVar(&s.sweep.FailFast, "fail-fast", false, "stop at the first failure, and do not count the rest")
	flags.StringVar(&s.dice, "dice", "", "run only these `GAMES`, in order, with slashes between them")
	cmd.MarkFlagsMutuallyExclusive("merge", "shard", "dice")
	cmd.MarkFlagsMutuallyExclusive("state", "dice")
	cmd.MarkFlagsMutuallyExclusive("impl", "batch")
	programFlags(cmd, &s.limits)
	jobsFlag(cmd, &s.sweep.Jobs)
	a.jsonFlag(cmd)
	return cmd
}

func (s *sweepCommand) run(cmd *cobra.Command, args []string) (err error) {
	if s.merge {
		return s.mergeShards(len(args) + len(s.impls))
	}
	s.sweep.Shard, err = sweep.ParseShard(s.shard)
	if err != nil {
		return err
	}
	group, err := s.build(cmd, args, s.limits)
	if err != nil {
		return err
	}
	defer group.Close()
	switch {
	case len(group.Entries)+len(s.impls) != 1:
		return cmp.Or(group.Unbuilt, errors.New("name one thing to sweep: --impl SOLVER, a FILE, or -- COMMAND"))
	case len(s.impls) == 1:
		err = s.useSolver()
	case group.Entries[0].Program == nil:
		s.out.Checks([]check.Result{check.CompileError(group.Entries[0])}, false)
		s.disagreed = true
		return nil
	default:
		defer func() {
			for _, note := range s.repeatNotes(group) {
				s.note(note)
			}
		}()
		err = s.useProgram(cmd.Context(), group.Entries[0])
	}
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("dice") {
		return s.replayGames(cmd.Context())
	}
	return s.sweepShard(cmd.Context())
}

func (s *sweepCommand) useSolver() (err error) {
	s.sweep.Solver, err = s.pickSolver(s.impls)
	if err != nil {
		return err
	}
	s.subject = []string{"--impl", s.sweep.Solver.Name}
	s.sweep.Origin = s.originOf(s.sweep.Solver)
	s.sweep.Build, err = sweep.ThisExecutable()
	return err
}

func (s *sweepCommand) useProgram(ctx context.Context, entry program.Entry) (err error) {
	s.sweep.Solver, s.sweep.StderrOn = entry.Program.Solver(ctx), entry.Program.StderrOn
	if entry.Source.File != "" { // so that shards agree on the name, from whatever folder they run
		s.sweep.Solver.Name = filepath.Base(entry.Source.File)
	}
	s.subject = slices.Concat(programArguments(s.limits), entry.Source.Arguments())
	s.sweep.Origin = fresh.Origin{Command: s.commandFor(s.subject)}
	if s.batch {
		s.subject = append([]string{"--batch"}, s.subject...)
		s.sweep.Batch = &program.Batch{Program: entry.Program}
	}
	s.sweep.Build, err = sweep.BuildOf(ctx, entry.Program)
	return err
}

func (s *sweepCommand) sweepShard(ctx context.Context) error {
	bar := s.startProgress(s.sweep.Shard.Size())
	s.sweep.Progress = s.progressOn(bar)
	s.sweep.Found = func(d *sweep.Difference) {
		bar.end()
		s.showFailure("First failure", d, s.sweep.Shard)
	}
	s.sweep.FoundSaved = func(saved sweep.State) {
		bar.end()
		s.showFailure("Saved failure", saved.Simplest, saved.Shard)
		s.disagreed = true
	}
	state, err := s.sweep.Run(ctx)
	bar.end()
	if errors.Is(err, sweep.ErrHung) || errors.Is(err, sweep.ErrBroken) || errors.Is(err, sweep.ErrFailFast) {
		s.note(err.Error())
		err = nil
	}
	// A failure that was seen is shown, whatever ended the sweep.
	if err == nil || (ctx.Err() != nil && state.Build != "") || state.Failed() {
		s.out.Sweep(state, s.replay(state.Simplest, state.Shard))
	}
	s.disagreed = s.disagreed || state.Failed()
	return err
}

// showFailure writes to stderr at once, ahead of any verdict.
func (s *sweepCommand) showFailure(title string, d *sweep.Difference, shard game.Shard) {
	early := report.NewPrinter(s.stderr)
	early.Difference(title, d, s.replay(d, shard))
	_ = early.Flush() // there is nowhere else to say so
}

func (s *sweepCommand) mergeShards(subjects int) error {
	if s.sweep.Dir == "" || subjects > 0 {
		return errors.New("--merge takes only the folder of the shards: compare sweep --merge --state DIR")
	}
	merged, err := sweep.Merge(s.sweep.Dir, s.sweep.AnyBuild)
	if err != nil {
		return err
	}
	s.out.Merged(merged)
	s.disagreed = merged.Failed() || !merged.Complete()
	return nil
}

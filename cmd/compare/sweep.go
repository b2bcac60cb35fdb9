package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/sweep"
	"github.com/yutdiff/yutdiff/internal/text"
)

type sweepCommand struct {
	*app
	sweep  sweep.Sweep
	impls  []string
	limits program.Options
	shard  string
	merge  bool
}

func (a *app) sweepCommand() *cobra.Command {
	s := &sweepCommand{app: a}
	cmd := &cobra.Command{
		Use:   "sweep --impl SOLVER | FILE | -- COMMAND [ARGS...]",
		Short: "Run a solver or a program on all 9,765,625 inputs",
		Long: `Run a built-in solver or a program on every ten-dice input, and report how many
answers differ from the table and the simplest that does.

With --state, the sweep can be stopped in any way and resumed by the same
command. With --shard, a scheduler such as GNU parallel can split it, and
--merge adds up the shards.`,
		Example: `  compare sweep --impl bitmask
  compare sweep --state progress main.cpp
  parallel compare sweep --impl memo -j 1 --state st --shard {}/8 ::: $(seq 8)
  compare sweep --merge --state st`,
		RunE: s.run,
	}
	a.implFlag(cmd, &s.impls, "the `SOLVER`")
	cmd.Flags().StringVar(&s.shard, "shard", "1/1", "sweep only part `I/N`, with I from 1")
	cmd.Flags().StringVar(&s.sweep.Dir, "state", "", "keep progress in this `DIR`, and resume from it")
	cmd.Flags().BoolVar(&s.merge, "merge", false, "run nothing: give the verdict of the shards in --state")
	cmd.Flags().BoolVar(&s.sweep.AnyBuild, "any-build", false, "go on from, or merge, the state of another build")
	cmd.MarkFlagsMutuallyExclusive("merge", "shard")
	programFlags(cmd, &s.limits)
	jobsFlag(cmd, &s.sweep.Jobs)
	a.jsonFlag(cmd)
	return cmd
}

func (s *sweepCommand) run(cmd *cobra.Command, args []string) (err error) {
	if s.merge {
		return s.mergeShards(len(args) + len(s.impls))
	}
	if s.sweep.Shard, err = sweep.ParseShard(s.shard); err != nil {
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
		solver, err := s.pickSolver(s.impls)
		if err != nil {
			return err
		}
		if s.sweep.Subject, err = sweep.OfSolver(solver); err != nil {
			return err
		}
	case group.Entries[0].Program == nil:
		s.out.Checks([]check.Result{check.CompileError(group.Entries[0])}, false)
		s.disagreed = true
		return nil
	default:
		if s.sweep.Subject, err = sweep.OfProgram(cmd.Context(), group.Entries[0]); err != nil {
			return err
		}
	}
	return s.sweepShard(cmd.Context())
}

func (s *sweepCommand) sweepShard(ctx context.Context) error {
	bar, rounds := s.startProgress(s.sweep.Shard.Size()), 0
	s.sweep.Progress = func(state sweep.State, left time.Duration) {
		switch rounds++; {
		case rounds == 1 && state.Checked > 0:
			s.note("resuming after " + text.Count(state.Checked, "input"))
		case rounds == 2 && left > time.Hour:
			s.note(fmt.Sprintf("this sweep will take about %v; --state DIR lets it stop and resume, and --shard I/N splits it", view.Duration(left)))
		}
		if rounds > 1 {
			bar.set(state.Checked, fmt.Sprintf("%s checked, %s differ, %v left", text.Number(state.Checked), text.Number(state.Differ), left.Round(time.Second)))
		}
	}
	state, err := s.sweep.Run(ctx)
	if bar.end(); errors.Is(err, sweep.ErrHung) {
		s.note(err.Error())
		err = nil
	}
	if err == nil || ctx.Err() != nil {
		s.out.Sweep(state)
	}
	s.disagreed = state.Differ > 0
	return err
}

func (s *sweepCommand) mergeShards(subjects int) error {
	if s.sweep.Dir == "" || subjects > 0 {
		return errors.New("--merge takes only the folder of the shards: compare sweep --merge --state DIR")
	}
	verdict, err := sweep.Merge(s.sweep.Dir, s.sweep.AnyBuild)
	if err != nil {
		return err
	}
	s.out.Merged(verdict)
	s.disagreed = verdict.Differ > 0 || !verdict.Complete()
	return nil
}

package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/program"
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
	cmd.MarkFlagsMutuallyExclusive("merge", "shard")
	programFlags(cmd, &s.limits)
	jobsFlag(cmd, &s.sweep.Jobs)
	a.jsonFlag(cmd)
	return cmd
}

func (s *sweepCommand) run(cmd *cobra.Command, args []string) (err error) {
	ctx, sources := cmd.Context(), sourcesOf(cmd, args)
	if s.merge {
		return s.mergeShards(len(sources) + len(s.impls))
	}
	if len(sources)+len(s.impls) != 1 {
		return errors.New("name one thing to sweep: --impl SOLVER, a FILE, or -- COMMAND")
	}
	if s.sweep.Shard, err = sweep.ParseShard(s.shard); err != nil {
		return err
	}
	if len(sources) == 0 {
		if s.sweep.Solver, err = s.pickSolver(s.impls); err != nil {
			return err
		}
		if s.sweep.Build, err = ownFingerprint(); err != nil {
			return err
		}
		s.sweep.Fatal = func(error) bool { return false }
		return s.sweepShard(ctx)
	}

	p, err := s.build(ctx, sources[0], s.limits)
	if p == nil {
		return err
	}
	defer p.Close()
	s.sweep.Solver, s.sweep.Build = p.Solver(ctx), p.Fingerprint()
	if sources[0].File != "" { // so that shards agree on it, from whatever folder they run
		s.sweep.Solver.Name = filepath.Base(p.Name)
	}
	s.sweep.Fatal = func(err error) bool { return !isFailure(err) }
	return s.sweepShard(ctx)
}

// ownFingerprint identifies the build of the built-in solvers.
func ownFingerprint() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	binary, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(binary)), err
}

func (s *sweepCommand) sweepShard(ctx context.Context) error {
	size := s.sweep.Shard.Size()
	bar := s.startProgress(size)
	var began time.Time
	var resumedAt int
	s.sweep.Progress = func(state sweep.State) {
		if began.IsZero() {
			if began, resumedAt = time.Now(), state.Checked; resumedAt > 0 {
				s.note(fmt.Sprintf("resuming after %s", text.Count(resumedAt, "input")))
			}
		}
		if done := state.Checked - resumedAt; done > 0 {
			left := time.Duration(float64(time.Since(began)) * float64(size-state.Checked) / float64(done))
			bar.set(state.Checked, fmt.Sprintf("%s checked, %s differ, %v left", text.Number(state.Checked), text.Number(state.Differ), left.Round(time.Second)))
		}
	}
	state, err := s.sweep.Run(ctx)
	bar.end()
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
	verdict, err := sweep.Merge(s.sweep.Dir)
	if err != nil {
		return err
	}
	s.out.Merged(verdict)
	s.disagreed = verdict.Differ > 0 || !verdict.Complete()
	return nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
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
	s := &sweepCommand{app: a}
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
	flags.BoolVar(&s.sweep.AnyBuild, "any-build", false, "go on from, or merge, the state of another build")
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
		defer s.noteRepeats(group)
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
	s.sweep.Solver = entry.Program.Solver(ctx)
	if entry.Source.File != "" { // so that shards agree on the name, from whatever folder they run
		s.sweep.Solver.Name = filepath.Base(entry.Source.File)
	}
	s.subject = slices.Concat(programArguments(s.limits), entry.Source.Arguments())
	s.sweep.Origin = fresh.Origin{Command: s.commandFor(s.subject)}
	if s.batch {
		s.subject = append([]string{"--batch"}, s.subject...)
		s.sweep.Batch = &program.Batch{Program: entry.Program}
	}
	s.sweep.Build, err = sweep.BuildOf(entry.Program)
	return err
}

// replay returns the command that shows a difference again. Where check can do that, it also says why.
func (s *sweepCommand) replay(d *sweep.Difference) string {
	if d == nil {
		return ""
	}
	if d.WholeRun {
		flags := []string{"--fail-fast", "--shard", s.sweep.Shard.String(), "-j", strconv.Itoa(s.sweep.Jobs)}
		return text.Command(slices.Concat([]string{text.Program(), "sweep"}, flags, s.subject)...)
	}
	needsBatch := s.batch && s.limits.LastNumber // check would ignore the extra lines that break a batch
	if len(d.Earlier) > 0 || needsBatch {
		return sequenceCommand(append(slices.Clone(d.Earlier), d.Dice), s.subject)
	}
	if s.batch {
		return checkCommandFor(d.Dice, s.subject[1:])
	}
	return checkCommandFor(d.Dice, s.subject)
}

func (s *sweepCommand) replayGames(ctx context.Context) error {
	games, err := cases.ParseSequence(s.dice)
	if err != nil {
		return err
	}
	for _, dice := range games {
		given := cases.Case{Dice: dice, Where: cases.Location{Name: "a game of --dice"}}
		if err := given.CheckForJudge(); err != nil && len(s.impls) == 0 {
			return err
		}
	}
	tally, err := s.sweep.Replay(ctx, games)
	s.disagreed = tally.Failed()
	if err == nil || s.disagreed || errors.Is(err, sweep.ErrSkipped) {
		s.out.Replayed(s.sweep.Solver.Name, tally, len(games))
	}
	if s.disagreed && errors.Is(err, sweep.ErrSkipped) {
		s.note(err.Error())
		return nil
	}
	return err
}

func (s *sweepCommand) sweepShard(ctx context.Context) error {
	bar := s.startProgress(s.sweep.Shard.Size())
	s.sweep.Progress = s.progressOn(bar)
	s.sweep.Found = func(d *sweep.Difference) {
		bar.end()
		early := report.NewPrinter(s.stderr)
		early.FirstFailure(d, s.replay(d))
		_ = early.Flush() // the verdict tells of it again
	}
	state, err := s.sweep.Run(ctx)
	bar.end()
	if errors.Is(err, sweep.ErrHung) || errors.Is(err, sweep.ErrBroken) || errors.Is(err, sweep.ErrFailFast) {
		s.note(err.Error())
		err = nil
	}
	// A failure that was seen is shown, whatever ended the sweep.
	if err == nil || (ctx.Err() != nil && state.Build != "") || state.Failed() {
		s.out.Sweep(state, s.replay(state.Simplest))
	}
	s.disagreed = state.Failed()
	return err
}

func (s *sweepCommand) progressOn(bar *progress) func(sweep.State, time.Duration) {
	// A batch sweep begins with small batches, and their pace says little.
	const rampUp = 15 * time.Second
	began := time.Now()
	started, estimated := false, false
	return func(state sweep.State, left time.Duration) {
		if !started {
			started = true
			if state.Checked > 0 {
				s.note("resuming after " + lang.Count("%d inputs", state.Checked))
			}
			return
		}
		if !estimated && (!s.batch || time.Since(began) > rampUp) {
			estimated = true
			s.noteIfLong(left)
		}
		bar.set(state.Checked, fmt.Sprintf("%s checked, %s differ, %v left", text.Number(state.Checked), text.Number(state.Differ), left.Round(time.Second)))
	}
}

func (s *sweepCommand) noteIfLong(left time.Duration) {
	if left <= time.Hour {
		return
	}
	advice := "--state DIR lets it stop and resume, and --shard I/N splits it"
	if !s.batch && len(s.impls) == 0 {
		advice = "--batch spares a program's start-up, " + advice
	}
	s.note(fmt.Sprintf("this sweep will take about %v; %s", view.Duration(left), advice))
	s.note("two changes shorten a search most: of several pieces that share a square, try only one; " +
		"and give up a play that cannot beat the best so far, even at 40 points for each die that is left")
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

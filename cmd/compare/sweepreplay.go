package main

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/text"
)

// replay returns the command that shows a difference again. Where check can do that, it also says why.
func (s *sweepCommand) replay(d *sweep.Difference, shard game.Shard) string {
	if d == nil {
		return ""
	}
	if d.WholeRun {
		flags := []string{"--fail-fast", "--shard", shard.String(), "-j", strconv.Itoa(s.sweep.Jobs)}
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

package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/report"
	"github.com/yutdiff/yutdiff/internal/text"
)

const solveBatch = 4096

type solve struct {
	*app
	input diceInput
	impls []string
	jobs  int

	answers              [solveBatch]int
	errs                 [solveBatch]error
	games, disagreements int
}

func (a *app) solveCommand() *cobra.Command {
	s := &solve{app: a, input: diceInput{app: a}, impls: []string{"memo"}}
	cmd := &cobra.Command{
		Use:   "solve [DICE...]",
		Short: "Print nothing but an answer for each game, as a judge expects",
		Long: `Print one answer for each game, in input order, and nothing else on standard
output. A game that no play can finish answers 0. Where a line ends in
-> ANSWER, that is checked too.`,
		Example: `  echo 1 2 3 4 1 2 3 4 1 2 | compare solve
  compare solve --impl bitmask -j 4 -f cases.txt`,
		RunE: s.run,
	}
	s.input.addFlag(cmd, "read games from a case `FILE`")
	a.implFlag(cmd, &s.impls, "the `SOLVER`")
	jobsFlag(cmd, &s.jobs)
	return cmd
}

func (s *solve) run(cmd *cobra.Command, args []string) error {
	solver, err := s.pickSolver(s.impls)
	if err != nil {
		return err
	}
	err = s.input.eachBatch(cmd, args, solveBatch, func(batch []cases.Case) error { return s.batch(cmd.Context(), solver, batch) })
	if err == nil && s.games > 1 {
		s.note(report.Summary(s.games, s.disagreements))
	}
	return err
}

func (s *solve) batch(ctx context.Context, solver harness.Solver, batch []cases.Case) error {
	done := parallel.While(len(batch), s.jobs, func(i int) bool {
		if dice := batch[i].Dice; solver.MaxDice > 0 && len(dice) > solver.MaxDice {
			s.errs[i] = fmt.Errorf("%s is too slow past %s, and this game has %d: --impl memo takes any", solver.Name, text.Count(solver.MaxDice, "die"), len(dice))
		} else {
			s.answers[i], s.errs[i] = solver.Solve(dice)
		}
		return s.errs[i] == nil && ctx.Err() == nil
	})
	for i, c := range batch[:done] {
		if s.errs[i] != nil {
			return fmt.Errorf("%v: %w", c.Where, s.errs[i])
		}
		if _, err := s.out.Write(append(strconv.AppendInt(s.out.AvailableBuffer(), int64(s.answers[i]), 10), '\n')); err != nil {
			return err
		}
		if s.games++; c.HasWant && c.Want != s.answers[i] {
			s.note(fmt.Sprintf("%v expects %d, but %s answers %d", c.Where, c.Want, solver.Name, s.answers[i]))
			s.disagreements++
			s.disagreed = true
		}
	}
	return ctx.Err()
}

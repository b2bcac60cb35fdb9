package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/crosscheck"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
)

const solveBatch = 4096

type solve struct {
	*app
	input  diceInput
	impls  []string
	faults []string
	games  crosscheck.Solve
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
  compare solve --impl bitmask -j 4 -f cases.txt
  compare solve --fault finished-piece-passes,score-38-as-36 5511111443`,
		RunE: s.run,
	}
	s.input.addFlag(cmd, "read games from a case `FILE`")
	a.implFlag(cmd, &s.impls, "the `SOLVER`")
	cmd.Flags().StringSliceVar(&s.faults, "fault", nil, "answer as a program with these `FAULTS` would")
	cmd.MarkFlagsMutuallyExclusive("impl", "fault")
	jobsFlag(cmd, &s.games.Jobs)
	return cmd
}

func (s *solve) run(cmd *cobra.Command, args []string) (err error) {
	s.games.Solver, err = s.solver()
	if err != nil {
		return err
	}
	s.games.Out, s.games.Note = s.out, s.note
	err = s.input.eachBatch(cmd, args, solveBatch, func(games []cases.Case) error { return s.games.Run(cmd.Context(), games) })
	s.disagreed = s.games.Disagreements > 0
	if err == nil && s.games.Games > 1 {
		s.note(view.Summary(s.games.Counts).String())
	}
	return err
}

func (s *solve) solver() (engine.Solver, error) {
	if len(s.faults) == 0 {
		return s.pickSolver(s.impls)
	}
	found, err := faults.Lookup(s.faults...)
	if err != nil {
		return engine.Solver{}, err
	}
	return faultySolver(strings.Join(s.faults, " + "), found), nil
}

// faultySolver answers as a program with some faults would.
func faultySolver(name string, planted []*faults.Fault) engine.Solver {
	faulty := faults.Game(planted...)
	s := engine.Solver{Name: name, MinDice: 1, Solve: func(dice []int) (int, error) { return faulty.Answer(dice), nil }}
	if faulty.Slow() {
		s.MaxDice = game.SearchDice
	}
	return s
}

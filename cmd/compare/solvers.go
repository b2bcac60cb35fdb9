package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/engine"
)

func (a *app) solverNames() []string {
	var names []string
	for _, s := range a.solvers {
		names = append(names, s.Name)
	}
	return names
}

func (a *app) implFlag(cmd *cobra.Command, names *[]string, usage string) {
	cmd.Flags().StringSliceVar(names, "impl", *names, usage+": "+strings.Join(a.solverNames(), ", "))
	completeWith(cmd, "impl", a.solverNames())
}

// pickSolvers returns the named solvers, or all for no names.
func (a *app) pickSolvers(names []string) ([]engine.Solver, error) {
	if len(names) == 0 {
		return a.solvers, nil
	}
	var picked []engine.Solver
	for _, name := range names {
		i := slices.Index(a.solverNames(), strings.TrimSpace(name))
		if i < 0 {
			return nil, fmt.Errorf("no solver is named %q: choose from %s", name, strings.Join(a.solverNames(), ", "))
		}
		picked = append(picked, a.solvers[i])
	}
	return picked, nil
}

func (a *app) pickSolver(names []string) (engine.Solver, error) {
	if len(names) != 1 {
		return engine.Solver{}, fmt.Errorf("--impl takes one solver here: choose from %s", strings.Join(a.solverNames(), ", "))
	}
	picked, err := a.pickSolvers(names)
	if err != nil {
		return engine.Solver{}, err
	}
	return picked[0], nil
}

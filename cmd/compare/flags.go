package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// A count is a flag for a whole number within limits.
type count struct {
	value       *int
	least, most int
}

func (c count) String() string { return strconv.Itoa(*c.value) }
func (c count) Type() string   { return "N" }

func (c count) Set(s string) error {
	n, err := strconv.Atoi(s)
	if err != nil || n < c.least || n > c.most {
		return fmt.Errorf("give a whole number from %d to %d", c.least, c.most)
	}
	*c.value = n
	return nil
}

// A span is a flag for a length of time. A bare number means seconds.
type span struct {
	value *time.Duration
	least time.Duration
}

func (s span) Type() string { return "duration" }

func (s span) String() string {
	if *s.value == 0 {
		return "0"
	}
	return s.value.String()
}

func (s span) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < s.least {
		return fmt.Errorf("give a time such as 2s or 500ms, at least %v", s.least)
	}
	*s.value = d
	return nil
}

// An outputFile is a flag whose path is checked before the work begins.
type outputFile string

func (f *outputFile) String() string { return string(*f) }
func (f *outputFile) Type() string   { return "FILE" }

func (f *outputFile) Set(path string) error {
	if path == "" {
		return errors.New("give the name of a file")
	}
	*f = outputFile(path)
	return safefile.Writable(path)
}

// write saves what render returns, if the flag was given.
func (f *outputFile) write(render func() ([]byte, error)) error {
	if *f == "" {
		return nil
	}
	data, err := render()
	if err != nil {
		return err
	}
	return safefile.Write(string(*f), data)
}

func jobsFlag(cmd *cobra.Command, jobs *int) {
	*jobs = runtime.GOMAXPROCS(0)
	cmd.Flags().VarP(count{jobs, 1, 1024}, "jobs", "j", "how many to run at once")
}

func seedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "seed `N` of the random games")
}

func htmlFlag(cmd *cobra.Command, file *outputFile) {
	cmd.Flags().Var(file, "html", "also write a self-contained web page")
}

func (a *app) jsonFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.out.JSON, "json", false, "print JSON, an object a line")
}

func (a *app) boardFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.out.Board, "board", false, "draw plays on the board")
}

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

func completeWith(cmd *cobra.Command, flag string, choices []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// pickSolvers returns the named solvers, or all for no names.
func (a *app) pickSolvers(names []string) ([]harness.Solver, error) {
	if len(names) == 0 {
		return a.solvers, nil
	}
	var picked []harness.Solver
	for _, name := range names {
		i := slices.Index(a.solverNames(), strings.TrimSpace(name))
		if i < 0 {
			return nil, fmt.Errorf("no solver is named %q: choose from %s", name, strings.Join(a.solverNames(), ", "))
		}
		picked = append(picked, a.solvers[i])
	}
	return picked, nil
}

func (a *app) pickSolver(names []string) (harness.Solver, error) {
	if len(names) != 1 {
		return harness.Solver{}, fmt.Errorf("--impl takes one solver here: choose from %s", strings.Join(a.solverNames(), ", "))
	}
	picked, err := a.pickSolvers(names)
	if err != nil {
		return harness.Solver{}, err
	}
	return picked[0], nil
}

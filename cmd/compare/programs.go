package main

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/program"
)

// programFlags adds the flags of every command that runs users' programs.
func programFlags(cmd *cobra.Command, o *program.Options) {
	o.MemoryMB, o.OutputMB = program.DefaultMemoryMB, program.DefaultOutputMB
	flags := cmd.Flags()
	flags.Var(span{&o.TimeLimit, time.Millisecond}, "time-limit", "for one run (default 2s; Go 4s, Java 5s, Python and JavaScript 8s)")
	flags.Var(count{&o.MemoryMB, 4, 1 << 20}, "memory-limit", "for one run, in `MB`")
	flags.Var(count{&o.OutputMB, 1, 1024}, "output-limit", "for one run, in `MB`")
	flags.BoolVar(&o.PyPy, "pypy", false, "run Python with PyPy")
	flags.BoolVar(&o.LastNumber, "last-number", false, "judge only the last number printed, ignoring debug text")
}

// programArguments spells out the options that are not the defaults.
func programArguments(o program.Options) []string {
	var words []string
	add := func(wanted bool, flag ...string) {
		if wanted {
			words = append(words, flag...)
		}
	}
	add(o.TimeLimit != 0, "--time-limit", o.TimeLimit.String())
	add(o.MemoryMB != program.DefaultMemoryMB, "--memory-limit", strconv.Itoa(o.MemoryMB))
	add(o.OutputMB != program.DefaultOutputMB, "--output-limit", strconv.Itoa(o.OutputMB))
	add(o.PyPy, "--pypy")
	add(o.LastNumber, "--last-number")
	return words
}

// sourcesOf takes each argument before "--" as a file, and the rest as one command.
func sourcesOf(cmd *cobra.Command, args []string) []program.Source {
	files := args
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		files = args[:dash]
	}
	var sources []program.Source
	for _, file := range files {
		sources = append(sources, program.Source{File: file})
	}
	if command := args[len(files):]; len(command) > 0 {
		sources = append(sources, program.Source{Command: command})
	}
	return sources
}

// build returns no program, and no error, after reporting a CE.
func (a *app) build(ctx context.Context, source program.Source, o program.Options) (*program.Program, error) {
	p, err := program.Build(ctx, source, o)
	if r, ok := check.CompileError(source, err); ok {
		a.out.Checks([]check.Result{r})
		a.disagreed = true
		return nil, nil
	}
	return p, err
}

func isFailure(err error) bool {
	_, ok := errors.AsType[*program.Failure](err)
	return ok
}

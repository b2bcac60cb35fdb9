package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

// programFlags adds the flags of every command that runs users' programs.
func programFlags(cmd *cobra.Command, o *build.Options) {
	o.OutputMB = build.DefaultOutputMB
	flags := cmd.Flags()
	flags.Var(span{&o.TimeLimit, time.Millisecond}, "time-limit", "for one run (default 2s; Go 4s, Java and Kotlin 5s, Python and JavaScript 8s)")
	flags.Var(count{&o.MemoryMB, 4, 1 << 20}, "memory-limit", "for one run, in `MB` (default: the judge's, from 512 for C and C++ to 1152 for PyPy)")
	flags.Var(count{&o.OutputMB, 1, 1024}, "output-limit", "for one run, in `MB`")
	flags.BoolVar(&o.PyPy, "pypy", false, "run Python with PyPy")
	flags.BoolVar(&o.LastNumber, "last-number", false, "judge only the last number printed, ignoring debug text")
}

// programArguments spells out the options that are not the defaults.
func programArguments(o build.Options) []string {
	var words []string
	add := func(wanted bool, flag ...string) {
		if wanted {
			words = append(words, flag...)
		}
	}
	add(o.TimeLimit != 0, "--time-limit", o.TimeLimit.String())
	add(o.MemoryMB != 0, "--memory-limit", strconv.Itoa(o.MemoryMB))
	add(o.OutputMB != build.DefaultOutputMB, "--output-limit", strconv.Itoa(o.OutputMB))
	add(o.PyPy, "--pypy")
	add(o.LastNumber, "--last-number")
	return words
}

// build takes each argument before "--" as a file or a folder, and the rest as
// one command. It refuses an output that is one of the programs' files.
func (a *app) build(cmd *cobra.Command, args []string, o build.Options, outputs ...outputFile) (program.Group, error) {
	paths := args
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		paths = args[:dash]
	}
	found, err := build.Find(cmd.Context(), paths)
	if err != nil {
		return program.Group{}, err
	}
	a.noteSkipped(found)
	sources := found.Sources
	if command := args[len(paths):]; len(command) > 0 {
		sources = append(sources, build.Source{Command: command})
	}
	group, err := program.BuildAll(cmd.Context(), sources, o)
	group.Skipped = append(group.Skipped, found.Skipped...)
	for _, output := range outputs {
		err = cmp.Or(err, output.refuse(slices.Concat(paths, found.Libraries, group.Files())...))
	}
	if err != nil {
		group.Close()
	}
	return group, err
}

func (a *app) noteSkipped(found build.Found) {
	if n := len(found.Unknown); n > 0 {
		a.note(a.in(lang.Say("skipped %v, such as %s; to run one, use -- COMMAND", lang.Say("%d other files", n), found.Unknown[0])))
	}
	if len(found.Libraries) > 0 {
		a.note(a.in(lang.Say("not judged by themselves, since they are tests, or neither read nor print: %s", text.Head(strings.Join(found.Libraries, ", "), 400))))
	}
	for _, err := range found.Unreadable {
		a.note(a.in(lang.Say("skipped what cannot be read: %s", lang.Quote(describe(err)))))
	}
}

func fromFolder(group program.Group) bool {
	return slices.ContainsFunc(group.Entries, func(e program.Entry) bool { return e.Source.InFolder })
}

// repeatNotes names the programs that were forgiven a run, for a command whose report has no notes.
func (a *app) repeatNotes(group program.Group) (notes []string) {
	for _, e := range group.Entries {
		if e.Program != nil && e.Program.RepeatNote() != nil {
			notes = append(notes, e.Source.Name()+": "+a.in(e.Program.RepeatNote()))
		}
	}
	return notes
}

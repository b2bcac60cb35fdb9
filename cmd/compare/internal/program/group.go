package program

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

// An Entry is a source and what came of building it: a Program, or else the Failure of a CE.
type Entry struct {
	Source  build.Source
	Program *Program
	Failure *verdict.Failure
}

// A Group is the programs of one command.
type Group struct {
	Entries []Entry
	// Unbuilt says why some sources of a folder have no entry, such as a missing
	// toolchain. That does not keep the others from being judged.
	Unbuilt error
	// Skipped holds each file that has no entry, those of Unbuilt included.
	Skipped []build.Skipped
}

// BuildAll builds every source before any is run, so that a missing toolchain
// shows before a long search. A script of a folder that another imports is no
// solution, and gets no entry.
func BuildAll(ctx context.Context, sources []build.Source, options build.Options) (Group, error) {
	const mostAtOnce = 4 // compilers need much memory
	programs, errs := make([]*Program, len(sources)), make([]error, len(sources))
	parallel.Each(len(sources), min(runtime.GOMAXPROCS(0), mostAtOnce), func(i int) {
		programs[i], errs[i] = Build(ctx, sources[i], options)
	})

	var (
		g     Group
		fatal error
	)
	for i, source := range sources {
		failure, isCE := errors.AsType[*verdict.Failure](errs[i])
		switch {
		case errs[i] == nil || isCE:
			g.Entries = append(g.Entries, Entry{source, programs[i], failure})
		case source.InFolder && ctx.Err() == nil:
			g.Unbuilt = errors.Join(g.Unbuilt, fmt.Errorf("%s was left out: %w", source.File, errs[i]))
			g.Skipped = append(g.Skipped, build.Skipped{Name: source.File, Reason: lang.Say("It could not be built here: %v.", lang.OfError(errs[i]))})
		case fatal == nil:
			fatal = errs[i]
		}
	}
	if fatal != nil {
		g.Close()
		return Group{}, fatal
	}
	g.dropHelpers()
	return g, nil
}

// hasMainGuard reports whether a script is meant to be run as well as imported.
var hasMainGuard = regexp.MustCompile(`__name__\s*==|require\.main\s*==`).MatchString

// dropHelpers leaves out the files of a folder that are only parts of other programs.
func (g *Group) dropHelpers() {
	var imported []string
	for _, e := range g.Entries {
		if e.Program != nil {
			imported = append(imported, e.Program.Imports...)
		}
	}
	g.Entries = slices.DeleteFunc(g.Entries, func(e Entry) bool {
		path, _ := filepath.Abs(e.Source.File)
		isHelper := e.Source.InFolder && slices.Contains(imported, path)
		if !isHelper || (e.Program != nil && hasMainGuard(e.Program.Code)) {
			return false
		}
		if e.Program != nil {
			e.Program.Close()
		}
		g.Skipped = append(g.Skipped, build.Skipped{Name: e.Source.File, Reason: lang.Say("It is part of another program.")})
		return true
	})
}

// Files returns the user's files that the programs are made of.
func (g Group) Files() (files []string) {
	for _, e := range g.Entries {
		files = append(files, e.Source.File)
		if e.Program != nil {
			files = slices.Concat(files, e.Program.Imports, e.Program.Tools)
		}
	}
	return files
}

// Close removes the files of every program.
func (g Group) Close() {
	for _, e := range g.Entries {
		if e.Program != nil {
			e.Program.Close()
		}
	}
}

package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Source is a file to build or, if File is empty, a command to run as it is.
type Source struct {
	File     string
	Command  []string
	InFolder bool // it was found in a folder, and not named
}

// Name is what reports call the source.
func (s Source) Name() string { return cmp.Or(s.File, strings.Join(s.Command, " ")) }

// Arguments returns the words that name the source on a command line.
func (s Source) Arguments() []string {
	if strings.HasPrefix(s.File, "-") {
		return []string{"./" + s.File}
	}
	if s.File != "" {
		return []string{s.File}
	}
	return append([]string{"--"}, s.Command...)
}

// Find returns the solutions among some files and under some folders, and the
// files that are in no known language. Hidden files and folders are left out.
func Find(paths []string) (sources []Source, skipped []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, nil, err
		case info.IsDir():
			found, others, err := findUnder(path)
			if err != nil {
				return nil, nil, err
			}
			sources, skipped = append(sources, found...), append(skipped, others...)
		case IsSource(path):
			sources = append(sources, Source{File: path})
		default:
			skipped = append(skipped, path)
		}
	}
	if len(sources) == 0 && len(skipped) > 0 && slices.Contains(paths, skipped[0]) {
		return nil, nil, unknownLanguage(skipped[0])
	}
	if len(sources) == 0 && len(paths) > 0 {
		return nil, nil, fmt.Errorf("%s holds no solution in a known language: run any other as -- COMMAND ARGS", paths[0])
	}
	return sources, skipped, nil
}

func findUnder(folder string) (sources []Source, skipped []string, err error) {
	// The separator makes the walk follow folder itself if it is a link.
	root := folder + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"node_modules", "__pycache__", "__MACOSX", "venv"}, entry.Name())
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case IsSource(path):
			sources = append(sources, Source{File: path, InFolder: true})
		default:
			skipped = append(skipped, path)
		}
		return nil
	})
	return sources, skipped, err
}

// An Entry is a source and what came of building it: a Program, or else the Failure of a CE.
type Entry struct {
	Source  Source
	Program *Program
	Failure *Failure
}

// A Group is the programs of one command.
type Group struct {
	Entries []Entry
	// Unbuilt says why some sources of a folder have no entry, such as a missing
	// toolchain. That does not keep the others from being judged.
	Unbuilt error
}

// BuildAll builds every source before any is run, so that a missing toolchain
// shows before a long search. A file of a folder that another imports is no
// solution, and gets no entry.
func BuildAll(ctx context.Context, sources []Source, options Options) (Group, error) {
	var g Group
	for _, source := range sources {
		p, err := Build(ctx, source, options)
		failure, isCE := errors.AsType[*Failure](err)
		switch {
		case err == nil || isCE:
			g.Entries = append(g.Entries, Entry{source, p, failure})
		case source.InFolder && ctx.Err() == nil:
			g.Unbuilt = errors.Join(g.Unbuilt, fmt.Errorf("%s was left out: %w", source.File, err))
		default:
			g.Close()
			return Group{}, err
		}
	}
	var imported []string
	for _, e := range g.Entries {
		if e.Program != nil {
			imported = append(imported, e.Program.imports...)
		}
	}
	g.Entries = slices.DeleteFunc(g.Entries, func(e Entry) bool {
		path, _ := filepath.Abs(e.Source.File)
		isHelper := e.Source.InFolder && slices.Contains(imported, path)
		if isHelper && e.Program != nil {
			e.Program.Close()
		}
		return isHelper
	})
	return g, nil
}

// Files returns the user's files that the programs are made of.
func (g Group) Files() (files []string) {
	for _, e := range g.Entries {
		if files = append(files, e.Source.File); e.Program != nil {
			files = slices.Concat(files, e.Program.imports, e.Program.tools)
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

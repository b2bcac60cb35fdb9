package main

import (
	"context"
	"errors"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// An outputFile is a flag whose path is checked before the work begins.
type outputFile string

func (f *outputFile) String() string { return string(*f) }
func (f *outputFile) Type() string   { return "FILE" }

func (f *outputFile) Set(path string) error {
	if path == "" {
		return errors.New("give the name of a file")
	}
	// In "check --html a.py b.py" the flag has swallowed a solution.
	if build.IsSource(path) {
		return errors.New("that looks like a program's source: name the file to write first")
	}
	*f = outputFile(path)
	return safefile.Writable(path)
}

// refuse returns an error if writing the file would change one that the command also uses.
func (f *outputFile) refuse(used ...string) error { return safefile.Distinct(string(*f), used...) }

// write saves what render returns, if the flag was given.
func (a *app) write(file outputFile, render func() ([]byte, error)) error {
	if file == "" {
		return nil
	}
	data, err := render()
	if err != nil {
		return err
	}
	_ = a.out.Flush() // the file may be the same stream; the last Flush returns any error
	return safefile.Write(string(file), data)
}

// saveCases adds cases to the file of a --save flag, if it was given.
func (a *app) saveCases(ctx context.Context, file outputFile, add []cases.Case) error {
	if file == "" || len(add) == 0 {
		return nil
	}
	_ = a.out.Flush() // as in write
	added, err := testset.Save(ctx, string(file), add...)
	if err == nil {
		a.note(a.in(lang.Say("added %v to %s", lang.Say("%d new cases", added), string(file))))
	}
	return err
}

package main

import (
	"errors"
	"fmt"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/safefile"
	"github.com/yutdiff/yutdiff/internal/text"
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
	if program.IsSource(path) {
		return errors.New("that looks like a program's source: name the file to write first")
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

// saveCases adds cases to the file of a --save flag, if it was given.
func (a *app) saveCases(file outputFile, add []cases.Case) error {
	if file == "" || len(add) == 0 {
		return nil
	}
	added, err := cases.Save(string(file), add...)
	if err == nil {
		a.note(fmt.Sprintf("added %s to %s", text.Count(added, "new case"), file))
	}
	return err
}

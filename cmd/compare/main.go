// Command compare cross-checks, sweeps and benchmarks solvers of dice yut-nori
// (Baekjoon 17825), and judges anyone's own solution. Run compare --help.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Exit statuses.
const (
	exitAgree       = 0
	exitDisagree    = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() { os.Exit(runProcess(builtInSolvers())) }

func builtInSolvers() (solvers []engine.Solver) {
	for _, s := range impls.All() {
		solvers = append(solvers, engine.Solver(s))
	}
	return solvers
}

// runProcess connects the commands to the real process.
func runProcess(solvers []engine.Solver) int {
	if fresh.IsChild() {
		for _, s := range solvers {
			fresh.Site{Solver: s.Name}.Serve(s.Solve, s.Timeout, nil)
		}
		return exitBadInput
	}
	a := &app{
		isProcess: true, solvers: solvers, stdin: os.Stdin, out: report.NewPrinter(os.Stdout), stderr: os.Stderr,
		typedInput: isTerminal(os.Stdin), progressBars: isTerminal(os.Stderr),
	}
	a.out.Colour = isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && enableColour(os.Stdout)
	if term.IsTerminal(int(os.Stdout.Fd())) {
		a.out.Language, _ = lang.Parse(userLocale()) // English, if there is no translation
	}
	return a.run(untilInterrupted(), os.Args[1:])
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// An app is what every command works with.
type app struct {
	args         []string
	solvers      []engine.Solver
	stdin        io.Reader
	out          *report.Printer
	stderr       io.Writer
	isProcess    bool // it is the whole process, and not part of a test
	typedInput   bool
	progressBars bool

	disagreed bool // a command sets this for exit status 1
}

func (a *app) run(ctx context.Context, args []string) int {
	a.args = args
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(a.stderr)
	err := root.ExecuteContext(ctx)
	if flushErr := a.out.Flush(); err == nil {
		err = flushErr
	}
	switch {
	case ctx.Err() != nil:
		a.note("interrupted")
		return exitInterrupted
	case err != nil && !isClosedPipe(err):
		a.fail(err)
		return exitBadInput
	case a.disagreed:
		return exitDisagree
	}
	return exitAgree
}

// note tells the user something that is not a result.
func (a *app) note(message string) { fmt.Fprintln(a.stderr, "compare:", text.Escape(message)) }

// in returns a phrase in the language of the reports.
func (a *app) in(p lang.Phrase) string { return p.In(a.out.Language) }

// fail notes an error, or each of several.
func (a *app) fail(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range joined.Unwrap() {
			a.fail(one)
		}
		return
	}
	a.note(describe(err))
}

// describe drops the name of the system call from "open x: no such file".
func describe(err error) string {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok && pathErr.Error() == err.Error() {
		return fmt.Sprintf("%s: %v", pathErr.Path, pathErr.Err)
	}
	return err.Error()
}

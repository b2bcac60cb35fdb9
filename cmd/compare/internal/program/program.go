// Package program runs a solution as a judge would, and presents it as a solver.
// It is no sandbox: the program has all the rights of the user.
package program

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// notRun is any error, marked as ErrNotRun.
type notRun struct{ error }

func (e notRun) Unwrap() error        { return e.error }
func (e notRun) Is(target error) bool { return target == call.ErrNotRun }

// A Program is ready to run, from any number of goroutines. Close removes its files.
type Program struct {
	*build.Artifact

	machine    sync.RWMutex // held for writing by a run that needs the machine to itself
	alwaysSlow bool         // a TLE has recurred, so the next need not; guarded by machine
	leniency   leniency
	wrong      wrongRuns
}

// Build prepares a source. One that does not compile gives a *verdict.Failure with the verdict CE.
func Build(ctx context.Context, source build.Source, options build.Options) (*Program, error) {
	artifact, err := build.New(ctx, source, options)
	if err != nil {
		return nil, err
	}
	return &Program{Artifact: artifact, wrong: wrongRuns{stderr: map[game.Input]string{}}}, nil
}

// A setup is what one run is given.
type setup struct {
	argv        []string
	env         []string // on top of the program's
	input       string
	paths       []string // the fixed files that hold the input too
	holdPeak    bool
	slowdown    int  // how many times the usual time and memory it may take
	keepWritten bool // the exit gets the files that the run changed

	// A batch has more games than one, and more time for them.
	moreGames int
	moreTime  time.Duration
}

func (p *Program) usual(dice []int) setup {
	return setup{argv: p.Argv, input: cases.Format(dice) + "\n", paths: p.Paths, slowdown: 1}
}

// An exit is how a run ended.
type exit struct {
	proc.Exit
	written map[string]string // the files that it changed, if they were asked for
}

// run returns an error only if the run says nothing of the program.
func (p *Program) run(ctx context.Context, s setup) (exit, error) {
	e, err := p.launch(ctx, s)
	if err == nil {
		err = p.checkStack(ctx, s, e)
	}
	if err != nil {
		return e, notRun{err}
	}
	return e, nil
}

func (p *Program) launch(ctx context.Context, s setup) (e exit, err error) {
	root, err := os.MkdirTemp(p.Temp, "run-")
	if err != nil {
		return exit{}, err
	}
	defer os.RemoveAll(root)

	// A regular file, because Node cannot open /dev/stdin on a pipe or socket.
	stdinPath := filepath.Join(root, ".stdin")
	if err := os.WriteFile(stdinPath, []byte(s.input), 0o600); err != nil {
		return exit{}, err
	}
	stdin, err := os.Open(stdinPath)
	if err != nil {
		return exit{}, err
	}
	defer stdin.Close()

	const bytesPerAnswer = 32
	j := proc.Job{
		Argv: s.argv, Stdin: stdin, HoldPeak: s.holdPeak, StackSize: p.StackSize(),
		Env:         slices.Concat(p.Env, s.env, []string{"YUTDIFF_STDIN=" + stdinPath}), // for judge.js
		TimeLimit:   p.Options.TimeLimit*time.Duration(s.slowdown) + s.moreTime,
		MemoryLimit: p.MemoryLimit() * int64(s.slowdown),
		OutputLimit: p.Options.OutputMB<<20 + bytesPerAnswer*s.moreGames,
	}
	if p.InPlace {
		e.Exit, err = j.Run(ctx)
		return e, err
	}
	j.Dir, j.Argv, err = p.furnish(root, s)
	if err != nil {
		return exit{}, err
	}
	e.Exit, err = j.Run(ctx)
	e.Stderr = bytes.ReplaceAll(e.Stderr, []byte(j.Dir), []byte(p.Dir()))
	if s.keepWritten {
		e.written = p.writtenFiles(root, j.Dir, s.input)
	}
	return e, err
}

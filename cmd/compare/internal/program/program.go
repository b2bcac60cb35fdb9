// Package program builds a user's solution and runs it as a judge would, under
// limits. It is no sandbox: the program has all the rights of the user.
package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// The limits where Options leaves them zero. Some languages are allowed more.
const (
	DefaultTimeLimit   = 2 * time.Second
	DefaultMemoryMB    = 512
	DefaultOutputMB    = 1
	defaultCompileTime = 2 * time.Minute
)

// notRun is any error, marked as ErrNotRun.
type notRun struct{ error }

func (e notRun) Unwrap() error        { return e.error }
func (e notRun) Is(target error) bool { return target == call.ErrNotRun }

// Options says how to build and judge.
type Options struct {
	TimeLimit, CompileTime time.Duration
	MemoryMB, OutputMB     int
	PyPy                   bool
	LastNumber             bool // judge only the last number printed
}

// A Program is ready to run, from any number of goroutines. Close removes its files.
type Program struct {
	Name    string
	Options Options // with the defaults filled in

	asked   Options // without them
	argv    []string
	env     []string
	temp    string
	inPlace bool   // it runs in the user's current folder, not in a fresh one
	code    string // the source, or the command and the files that it names

	imports  []string          // the user's other files that it is made of
	tools    []string          // the compiler or interpreter, or the files that a command names
	scripts  map[string]string // an interpreted program's files, by their path in the build folder
	paths    []string          // the fixed files that it may open
	notes    []lang.Phrase
	warnings []string  // the compiler's, of undefined behaviour
	judges   allowance // zero for a command, whose language is not known
	loop     string    // see language
	// sanitized builds it again with the sanitizers, if its language has them.
	sanitized func(context.Context) ([]string, error)
	// names turns our temporary paths back into the user's, in messages.
	names *strings.Replacer

	machine    sync.RWMutex // held for writing by a run that needs the machine to itself
	alwaysSlow bool         // a TLE has recurred, so the next need not; guarded by machine
	forgiven   forgiven
}

// Build prepares a source in a temporary folder. A source that does not
// compile gives a *verdict.Failure with the verdict CE.
func Build(ctx context.Context, source Source, options Options) (*Program, error) {
	p, err := newProgram(source, options)
	if err != nil {
		return nil, err
	}
	if source.File != "" {
		err = p.compile(ctx, source.File)
	} else {
		err = p.adopt(source.Command)
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func newProgram(source Source, options Options) (*Program, error) {
	temp, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	temp, err = filepath.Abs(temp)
	if err != nil {
		return nil, err
	}
	return &Program{
		Name: source.Name(), Options: options, asked: options, temp: temp,
		env: environment(temp, source.File == ""), names: strings.NewReplacer(), loop: anyLoop,
	}, nil
}

// allow fills in the limits that the user has not set.
func (p *Program) allow(timeLimit time.Duration, memoryMB int) {
	o := &p.Options
	o.TimeLimit, o.CompileTime = cmp.Or(o.TimeLimit, timeLimit), cmp.Or(o.CompileTime, defaultCompileTime)
	o.MemoryMB, o.OutputMB = cmp.Or(o.MemoryMB, memoryMB), cmp.Or(o.OutputMB, DefaultOutputMB)
}

// Close removes the temporary folder.
func (p *Program) Close() error { return robustio.RemoveAll(p.temp) }

func (p *Program) buildDir() string   { return filepath.Join(p.temp, "build") }
func (p *Program) memoryLimit() int64 { return int64(p.Options.MemoryMB) << 20 }

// stackSize has a cap because every thread reserves as much.
func (p *Program) stackSize() int64 { return min(p.memoryLimit(), 512<<20) }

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
	return setup{argv: p.argv, input: cases.Format(dice) + "\n", paths: p.paths, slowdown: 1}
}

// An exit is how a run ended.
type exit struct {
	proc.Exit
	written map[string]string // the files that it changed, if they were asked for
}

// run returns an error only if the run says nothing of the program.
func (p *Program) run(ctx context.Context, s setup) (e exit, err error) {
	defer func() {
		if err != nil {
			err = notRun{err}
		}
	}()
	root, err := os.MkdirTemp(p.temp, "run-")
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
		Argv: s.argv, Stdin: stdin, HoldPeak: s.holdPeak, StackSize: p.stackSize(),
		Env:         slices.Concat(p.env, s.env, []string{"YUTDIFF_STDIN=" + stdinPath}), // for judge.js
		TimeLimit:   p.Options.TimeLimit*time.Duration(s.slowdown) + s.moreTime,
		MemoryLimit: p.memoryLimit() * int64(s.slowdown),
		OutputLimit: p.Options.OutputMB<<20 + bytesPerAnswer*s.moreGames,
	}
	if p.inPlace {
		e.Exit, err = j.Run(ctx)
		return e, err
	}
	j.Dir, j.Argv, err = p.furnish(root, s)
	if err != nil {
		return exit{}, err
	}
	e.Exit, err = j.Run(ctx)
	e.Stderr = bytes.ReplaceAll(e.Stderr, []byte(j.Dir), []byte(p.buildDir()))
	if s.keepWritten {
		e.written = p.writtenFiles(root, j.Dir, s.input)
	}
	return e, err
}

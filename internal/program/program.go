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
	"sync/atomic"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// The limits where Options leaves them zero. Some languages are allowed more.
const (
	DefaultTimeLimit   = 2 * time.Second
	DefaultMemoryMB    = 512
	DefaultOutputMB    = 1
	defaultCompileTime = 2 * time.Minute
)

// ErrNotRun marks the error of a run that says nothing of the program, such as
// a full disk or an interruption.
var ErrNotRun = errors.New("cannot run the program")

// notRun is any error, marked as ErrNotRun.
type notRun struct{ error }

func (e notRun) Unwrap() error        { return e.error }
func (e notRun) Is(target error) bool { return target == ErrNotRun }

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

	imports []string          // the user's other files that it is made of
	tools   []string          // the compiler or interpreter, or the files that a command names
	scripts map[string]string // an interpreted program's files, by their path in the build folder
	paths   []string          // the fixed files that it may open
	notes   []lang.Phrase
	// sanitized builds it again with the sanitizers, if its language has them.
	sanitized func(context.Context) ([]string, error)
	// names turns our temporary paths back into the user's, in messages.
	names *strings.Replacer

	machine      sync.RWMutex // held for writing by a run that needs the machine to itself
	leadingSpace atomic.Bool  // some answer had white space before it
}

// Build prepares a source in a temporary folder. A source that does not
// compile gives a *Failure with the verdict CE.
func Build(ctx context.Context, source Source, options Options) (*Program, error) {
	p, err := newProgram(source.Name(), options)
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

func newProgram(name string, options Options) (*Program, error) {
	temp, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	if temp, err = filepath.Abs(temp); err != nil {
		return nil, err
	}
	// Whatever a killed compiler or program leaves behind goes with our folder.
	env := append(os.Environ(), "TMPDIR="+temp, "TMP="+temp, "TEMP="+temp)
	return &Program{Name: name, Options: options, asked: options, temp: temp, env: env, names: strings.NewReplacer()}, nil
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

// Solver presents the program to the harness. A run that gives no number to
// judge returns a *Failure; once ctx is done, runs end at once with ErrNotRun.
func (p *Program) Solver(ctx context.Context) harness.Solver {
	var alwaysSlow atomic.Bool // a TLE has recurred, so the next need not
	return harness.Solver{
		Name: p.Name, MinDice: game.InputDice, MaxDice: game.InputDice, Timeout: -1,
		Solve: func(dice []int) (int, error) {
			p.machine.RLock()
			e, err := p.run(ctx, p.usual(dice))
			p.machine.RUnlock()
			if err == nil && (e.exceeded == TLE || e.stoppedFromOutside()) {
				// The other runs may have slowed this one, or a shutdown ended it, so try it alone.
				p.machine.Lock()
				defer p.machine.Unlock()
				if e.exceeded != TLE || !alwaysSlow.Load() {
					e, err = p.runAgain(ctx, dice, e)
					alwaysSlow.Store(e.exceeded == TLE)
				}
			}
			if err != nil {
				return 0, err
			}
			return p.judge(e, dice)
		},
	}
}

func (p *Program) runAgain(ctx context.Context, dice []int, first exit) (exit, error) {
	// A shutdown signals every process, and this one may be among the last.
	const shutdownTime = 250 * time.Millisecond
	if first.stoppedFromOutside() {
		select {
		case <-ctx.Done():
		case <-time.After(shutdownTime):
		}
	}
	return p.run(ctx, p.usual(dice))
}

// A setup is what one run is given.
type setup struct {
	argv     []string
	env      []string // on top of the program's
	input    string
	paths    []string // the fixed files that hold the input too
	holdPeak bool
	slowdown int // how many times the usual time and memory it may take
}

func (p *Program) usual(dice []int) setup {
	return setup{argv: p.argv, input: cases.Format(dice) + "\n", paths: p.paths, slowdown: 1}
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

	j := job{
		argv: s.argv, env: slices.Concat(p.env, s.env), stdin: stdin, holdPeak: s.holdPeak, stackSize: p.stackSize(),
		timeLimit: p.Options.TimeLimit * time.Duration(s.slowdown), memoryLimit: p.memoryLimit() * int64(s.slowdown),
		outputLimit: p.Options.OutputMB << 20,
	}
	if p.inPlace {
		return j.execute(ctx)
	}
	if j.dir, j.argv, err = p.furnish(root, s); err != nil {
		return exit{}, err
	}
	e, err = j.execute(ctx)
	e.stderr = bytes.ReplaceAll(e.stderr, []byte(j.dir), []byte(p.buildDir()))
	return e, err
}

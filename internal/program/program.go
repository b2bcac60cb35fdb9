// Package program builds a user's solution and runs it as a judge would, under
// limits. It is no sandbox: the program has all the rights of the user.
package program

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
)

// The limits where Options leaves them zero. Some languages are allowed more time.
const (
	DefaultTimeLimit = 2 * time.Second
	DefaultMemoryMB  = 512
	DefaultOutputMB  = 1
)

// inputFile holds the dice of a run. It is standard input, and is also there
// for programs that open it by this name.
const inputFile = "input.txt"

// A Source is a file to build or, if File is empty, a command to run as it is.
type Source struct {
	File    string
	Command []string
}

// Name is what reports call the source.
func (s Source) Name() string { return cmp.Or(s.File, strings.Join(s.Command, " ")) }

// Options says how to build and judge.
type Options struct {
	TimeLimit          time.Duration // by the clock on the wall
	MemoryMB, OutputMB int
	PyPy               bool
	LastNumber         bool // judge only the last number printed
}

// A Program is ready to run, from any number of goroutines. Close removes its files.
type Program struct {
	Name    string
	Options Options // with the defaults filled in

	argv    []string
	env     []string
	temp    string
	inPlace bool   // it runs in the user's current folder, not in a fresh one
	code    string // the source, or the command and the files that it names
	notes   []string
	// names turns our temporary paths back into the user's, in messages.
	names *strings.Replacer
	// machine is held for writing by a run that needs the machine to itself.
	machine sync.RWMutex
}

// Build prepares a source in a temporary folder. A source that does not
// compile gives a *Failure with the verdict CE.
func Build(ctx context.Context, source Source, options Options) (*Program, error) {
	temp, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return nil, err
	}
	if temp, err = filepath.Abs(temp); err != nil {
		return nil, err
	}
	p := &Program{Name: source.Name(), Options: options, temp: temp, names: strings.NewReplacer()}
	p.Options.MemoryMB = cmp.Or(options.MemoryMB, DefaultMemoryMB)
	p.Options.OutputMB = cmp.Or(options.OutputMB, DefaultOutputMB)
	// Whatever a killed compiler or program leaves behind goes with our folder.
	p.env = append(os.Environ(), "TMPDIR="+temp, "TMP="+temp, "TEMP="+temp)
	raiseStackLimit(p.stackSize())

	if source.File != "" {
		err = p.compile(ctx, source.File)
	} else {
		err = p.adopt(source.Command)
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	p.Options.TimeLimit = cmp.Or(p.Options.TimeLimit, DefaultTimeLimit)
	return p, nil
}

// Close removes the temporary folder.
func (p *Program) Close() error { return os.RemoveAll(p.temp) }

func (p *Program) memoryLimit() int64 { return int64(p.Options.MemoryMB) << 20 }

// stackSize has a cap because every thread reserves as much.
func (p *Program) stackSize() int64 { return min(p.memoryLimit(), 1<<30) }

// Solver presents the program to the harness. A run that gives no number to
// judge returns a *Failure; once ctx is done, runs end at once with its error.
func (p *Program) Solver(ctx context.Context) harness.Solver {
	return harness.Solver{
		Name: p.Name, MinDice: game.InputDice, MaxDice: game.InputDice, Timeout: -1,
		Solve: func(dice []int) (int, error) {
			p.machine.RLock()
			e, err := p.run(ctx, dice, runSetup{})
			p.machine.RUnlock()
			if err == nil && e.exceeded == TLE {
				// The other runs may have slowed this one, so try it alone.
				p.machine.Lock()
				e, err = p.run(ctx, dice, runSetup{})
				p.machine.Unlock()
			}
			if err != nil {
				return 0, err
			}
			return p.judge(e, dice)
		},
	}
}

// Time runs the program once and returns how long it took, whatever it printed.
func (p *Program) Time(ctx context.Context, dice []int) (time.Duration, error) {
	e, err := p.run(ctx, dice, runSetup{})
	return e.elapsed, err
}

// PeakMemory returns the program's peak in bytes, or 0 if that could not be
// read. It watches so closely that its runs are no good for timing.
func (p *Program) PeakMemory(ctx context.Context, dice []int) (peak int64, err error) {
	// A run of a millisecond can slip by unseen, so short ones are repeated.
	const enough = 50 * time.Millisecond
	for spent := time.Duration(0); spent < enough && err == nil; {
		var e exit
		e, err = p.run(ctx, dice, runSetup{watchClosely: true})
		peak, spent = max(peak, e.peak), spent+max(e.elapsed, time.Millisecond)
	}
	return peak, err
}

type runSetup struct {
	watchClosely  bool
	hideInputFile bool
}

func (p *Program) run(ctx context.Context, dice []int, setup runSetup) (exit, error) {
	dir, err := os.MkdirTemp(p.temp, "run-")
	if err != nil {
		return exit{}, err
	}
	defer os.RemoveAll(dir)

	// A regular file, because Node cannot open /dev/stdin on a pipe or socket.
	path := filepath.Join(dir, inputFile)
	if setup.hideInputFile {
		path = filepath.Join(dir, "stdin")
	}
	if err := os.WriteFile(path, []byte(cases.Format(dice)+"\n"), 0o600); err != nil {
		return exit{}, err
	}
	stdin, err := os.Open(path)
	if err != nil {
		return exit{}, err
	}
	defer stdin.Close()

	j := job{
		argv: p.argv, env: p.env, dir: dir, stdin: stdin, watchClosely: setup.watchClosely,
		timeLimit: p.Options.TimeLimit, memoryLimit: p.memoryLimit(), outputLimit: p.Options.OutputMB << 20,
	}
	if p.inPlace {
		j.dir = ""
	}
	return j.execute(ctx)
}

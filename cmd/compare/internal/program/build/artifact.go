// Package build finds solutions, and builds each as the judge would, in a temporary folder.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/crash"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// The limits where Options leaves them zero. Some languages are allowed more.
const (
	DefaultTimeLimit   = 2 * time.Second
	DefaultMemoryMB    = 512
	DefaultOutputMB    = 1
	defaultCompileTime = 2 * time.Minute
)

// An Artifact is a program that is ready to start, with what its build found out. Close removes its files.
type Artifact struct {
	Name    string
	Options Options // with the defaults filled in
	Runtime crash.Runtime

	Argv, Env []string
	Temp      string // the folder of the build and of the runs
	InPlace   bool   // it runs in the user's current folder, not in a fresh one
	Code      string // the source, or the command and the files that it names
	AllSource string // the source with the scripts that it imports, or the command with the sources that it names

	Imports  []string          // the user's other files that it is made of
	Tools    []string          // the compiler or interpreter, or the files that a command names
	RunsFrom []string          // a command's code, which is not copied, and so may change between runs
	Scripts  map[string]string // an interpreted program's files, by their paths from its folder
	Paths    []string          // the fixed files that it may open
	Forgiven []lang.Phrase     // what the build let pass, and a judge would not
	Warnings []string          // the compiler's, of undefined behaviour, each with its file and line
	Judges   Allowance         // zero for a command, whose language is not known
	Loop     string            // how to answer every line of the input, in its language
	// Sanitized builds it once more, with the sanitizers. It is nil if the language has none.
	Sanitized func(context.Context) (argv []string, err error)
	// Names turns our temporary paths back into the user's, in messages.
	Names *strings.Replacer

	// listFiles, if set, asks the compiler for every file that it read, since Imports has only the user's.
	listFiles func(context.Context) ([]string, error)
	unknown   string // why its files do not say what runs, if that is known from its build
}

// An Allowance is what the judge gives a language.
type Allowance struct {
	Time     time.Duration
	MemoryMB int
}

// Options says how to build and judge.
type Options struct {
	TimeLimit, CompileTime time.Duration
	MemoryMB, OutputMB     int
	PyPy                   bool
	LastNumber             bool // judge only the last number printed
}

// New prepares a source in a temporary folder. A source that does not
// compile gives a *verdict.Failure with the verdict CE.
func New(ctx context.Context, source Source, options Options) (*Artifact, error) {
	a, err := newArtifact(source, options)
	if err != nil {
		return nil, err
	}
	if source.File != "" {
		err = a.compile(ctx, source.File)
	} else {
		err = a.adopt(ctx, source.Command)
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func newArtifact(source Source, options Options) (*Artifact, error) {
	temp, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	temp, err = filepath.Abs(temp)
	if err != nil {
		return nil, err
	}
	return &Artifact{
		Name: source.Name(), Options: options, Temp: temp,
		Env: environment(temp, source.File == ""), Names: strings.NewReplacer(), Loop: anyLoop,
	}, nil
}

// allow fills in the limits that the user has not set.
func (a *Artifact) allow(timeLimit time.Duration, memoryMB int) {
	o := &a.Options
	o.TimeLimit, o.CompileTime = cmp.Or(o.TimeLimit, timeLimit), cmp.Or(o.CompileTime, defaultCompileTime)
	o.MemoryMB, o.OutputMB = cmp.Or(o.MemoryMB, memoryMB), cmp.Or(o.OutputMB, DefaultOutputMB)
}

// Close removes the temporary folder.
func (a *Artifact) Close() error { return robustio.RemoveAll(a.Temp) }

// Dir is where the source was built.
func (a *Artifact) Dir() string { return filepath.Join(a.Temp, "build") }

// MemoryLimit is in bytes.
func (a *Artifact) MemoryLimit() int64 { return int64(a.Options.MemoryMB) << 20 }

// StackSize has a cap because every thread reserves as much.
func (a *Artifact) StackSize() int64 { return min(a.MemoryLimit(), 512<<20) }

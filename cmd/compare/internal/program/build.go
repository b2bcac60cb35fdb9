package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

const (
	maxSourceBytes = 1 << 20
	compileMemory  = 4 << 30
)

// A build is the making of one program. The source is copied, in UTF-8 and under
// a name of ours, and nothing is written beside the user's files.
type build struct {
	*Program
	ctx      context.Context
	original string // the absolute path of the user's file
	language language
	renamed  []string // the pairs of Program.names
	final    bool     // another attempt would not mend the CE
}

var noSpace = regexp.MustCompile(`(?i)no space left on device|not enough space on the disk|disk quota exceeded|file size limit exceeded`)

func (p *Program) compile(ctx context.Context, file string) (err error) {
	p.code, err = readSource(file)
	if err != nil {
		return err
	}
	l, known := languageOf(file)
	if !known {
		return unknownLanguage(file)
	}
	b := &build{Program: p, ctx: ctx, language: l}
	b.original, err = filepath.Abs(file)
	if err != nil {
		return err
	}
	if p.Options.PyPy && l.extensions[0] == ".py" {
		l.judges.memoryMB = pypyMemoryMB
	}
	p.judges, p.loop = l.judges, l.loop
	p.allow(l.judges.time, l.judges.memoryMB)
	p.argv, err = l.build(b)
	if b.mayRetry(err) {
		if noSpace.MatchString(compilerWords(err)) {
			return fmt.Errorf("cannot build %s: the temporary folder %s is full", file, os.TempDir())
		}
		return cmp.Or(b.tryToolchain(), err)
	}
	b.noteOtherFiles()
	code := []string{p.code}
	for _, name := range slices.Sorted(maps.Keys(p.scripts)) {
		code = append(code, p.scripts[name])
	}
	p.paths = withInputFile(fixedPaths(strings.Join(code, "\n")))
	return err
}

// mayRetry reports whether err is a CE that another attempt could mend.
func (b *build) mayRetry(err error) bool {
	_, isCE := errors.AsType[*verdict.Failure](err)
	return isCE && !b.final
}

// compilerWords returns what the compiler said, if err is a CE.
func compilerWords(err error) string {
	if failure, isCE := errors.AsType[*verdict.Failure](err); isCE {
		return failure.Stderr
	}
	return ""
}

// tryToolchain builds a program with nothing in it. If that fails too, the CE was not the source's fault.
func (b *build) tryToolchain() error {
	empty, err := newProgram(Source{File: "an empty program"}, b.Options)
	if err != nil {
		return err
	}
	defer empty.Close()
	empty.code = b.language.empty
	original := filepath.Join(empty.temp, filepath.Base(b.original))
	_, err = b.language.build(&build{Program: empty, ctx: b.ctx, language: b.language, original: original})
	if failure, isCE := errors.AsType[*verdict.Failure](err); isCE {
		return broken(empty.tools[0], failure)
	}
	return err
}

func broken(tool string, failure *verdict.Failure) error {
	return fmt.Errorf("%s does not work, even on an empty program: %s", tool, text.Head(strings.Join(strings.Fields(cmp.Or(failure.Stderr, "it failed without a message")), " "), 300))
}

func readSource(file string) (string, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file: name one source file", file)
	case info.Size() > maxSourceBytes:
		return "", fmt.Errorf("%s is larger than %d MB; to run a compiled program, put it after --", file, maxSourceBytes>>20)
	}
	saved, err := os.ReadFile(file)
	return text.Decode(saved), err
}

// prepare finds a language's tool and places the source.
func (b *build) prepare(t tool, name, code string) (toolPath, sourcePath string, err error) {
	toolPath, err = b.find(t)
	if err != nil {
		return "", "", err
	}
	sourcePath, err = b.place(name, code)
	return toolPath, sourcePath, err
}

// place writes the source into the build folder, and returns its path.
func (b *build) place(name, code string) (string, error) {
	path, separator := filepath.Join(b.buildDir(), name), string(filepath.Separator)
	b.rename(b.buildDir()+separator, filepath.Dir(b.Name)+separator)
	b.rename("./"+name, b.Name)
	b.rename(path, b.Name)
	return path, writeUnder(b.buildDir(), name, code)
}

// rename makes messages call a path of ours by the user's name. Later calls take precedence.
func (b *build) rename(ours, users string) {
	b.renamed = append([]string{ours, users}, b.renamed...)
	b.names = strings.NewReplacer(b.renamed...)
}

// binary is where a compiler should put a program.
func (b *build) binary(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(b.buildDir(), name)
}

// run runs a build tool and returns all of its output. If it fails, that is a CE.
func (b *build) run(argv ...string) (string, error) {
	e, err := proc.Job{
		Argv: argv, Env: b.env, Dir: b.buildDir(), StderrToStdout: true,
		TimeLimit: b.Options.CompileTime, MemoryLimit: compileMemory, OutputLimit: 16 << 20,
	}.Run(b.ctx)
	if err != nil || e.State.Success() {
		return string(e.Stdout), err
	}
	reason := lang.Say("%s does not compile", b.Name)
	switch e.Exceeded {
	case verdict.TLE:
		reason = lang.Say("the compiler was still working on %s after %v", b.Name, b.Options.CompileTime)
		b.final = true
	case verdict.MLE:
		reason = lang.Say("the compiler ran out of memory on %s", b.Name)
		b.final = true
	}
	shown := b.names.Replace(cWarning.ReplaceAllString(string(e.Stdout), ""))
	return string(e.Stdout), &verdict.Failure{Verdict: verdict.CE, Reason: reason, Stderr: text.Head(shown, shownErrors)}
}

// cWarning matches a warning of GCC or Clang with the lines that it quotes, which would bury the errors.
var cWarning = regexp.MustCompile(`(?m)^.+:\d+:\d+: warning: .*\n( .*\n)*`)

// probe runs a tool on nothing of the user's, so that any failure is the tool's.
func (b *build) probe(argv ...string) (string, error) {
	out, err := b.run(argv...)
	if failure, failed := errors.AsType[*verdict.Failure](err); failed {
		return "", broken(argv[0], failure)
	}
	return out, err
}

// A tool is a program that the user must have installed.
type tool struct {
	commands []string // any one will do
	install  string
}

// installed returns the path of each of the commands that is on PATH.
func (t tool) installed() (paths []string, err error) {
	for _, command := range t.commands {
		if path, err := exec.LookPath(command); err == nil {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		return nil, fmt.Errorf("%s is not on PATH: install %s", t.commands[0], t.install)
	}
	return paths, nil
}

func (b *build) find(t tool) (string, error) {
	paths, err := t.installed()
	if err != nil {
		return "", err
	}
	b.tools = append(b.tools, paths[0])
	return paths[0], nil
}

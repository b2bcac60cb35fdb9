package program

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/internal/text"
)

const (
	maxSourceBytes   = 1 << 20
	compileTimeLimit = 2 * time.Minute
	compileMemory    = 4 << 30
)

// A build is the making of one program. The source is copied under a name of
// ours, so no tool ever sees the user's.
type build struct {
	*Program
	ctx      context.Context
	original string // the absolute path of the user's file
	dir      string
}

func (p *Program) compile(ctx context.Context, file string) error {
	code, err := readSource(file)
	if err != nil {
		return err
	}
	lang, err := languageOf(file)
	if err != nil {
		return err
	}
	original, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	p.code = code
	p.Options.TimeLimit = cmp.Or(p.Options.TimeLimit, lang.timeLimit)
	b := &build{Program: p, ctx: ctx, original: original, dir: filepath.Join(p.temp, "build")}
	p.argv, err = lang.build(b)
	return err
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

// place writes the source into the build folder, and returns its path.
func (b *build) place(name, code string) (string, error) {
	path := filepath.Join(b.dir, name)
	b.names = strings.NewReplacer(path, b.Name, "./"+name, b.Name)
	return path, b.write(name, code)
}

func (b *build) write(name, contents string) error {
	path := filepath.Join(b.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(contents), 0o600)
}

// binary is where a compiler should put the program.
func (b *build) binary() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(b.dir, "main.exe")
	}
	return filepath.Join(b.dir, "main")
}

// run runs a build tool and returns its output. If it fails, that is a CE.
func (b *build) run(argv ...string) (string, error) {
	e, err := job{
		argv: argv, env: b.env, dir: b.dir, stderrToStdout: true,
		timeLimit: compileTimeLimit, memoryLimit: compileMemory, outputLimit: 1 << 20,
	}.execute(b.ctx)
	if err != nil {
		return "", err
	}
	if e.state.Success() {
		return string(e.stdout), nil
	}
	reason := "it does not compile"
	if e.exceeded == TLE || e.exceeded == MLE {
		reason = "the compiler ran out of time or memory"
	}
	return "", &Failure{Verdict: CE, Reason: reason, Stderr: text.Head(b.names.Replace(string(e.stdout)), shownErrors)}
}

// A tool is a program that the user must have installed.
type tool struct {
	commands []string // any one will do
	install  string
}

func (t tool) find() (string, error) {
	for _, command := range t.commands {
		if path, err := exec.LookPath(command); err == nil {
			return path, nil
		}
	}
	return "", t.missing()
}

func (t tool) missing() error {
	return fmt.Errorf("%s is not on PATH: install %s", t.commands[0], t.install)
}

// IsSource reports whether a file's extension is that of a known language.
func IsSource(file string) bool {
	_, err := languageOf(file)
	return err == nil
}

func languageOf(file string) (language, error) {
	var known []string
	for _, lang := range languages {
		if slices.Contains(lang.extensions, strings.ToLower(filepath.Ext(file))) {
			return lang, nil
		}
		known = append(known, lang.extensions[0])
	}
	return language{}, fmt.Errorf("cannot tell the language of %s: the known extensions are %s; run anything else as -- COMMAND ARGS", file, strings.Join(known, " "))
}

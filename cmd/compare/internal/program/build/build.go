package build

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
	shownErrors    = 4000 // bytes of a compiler's words
	compileMemory  = 4 << 30
)

// A builder makes one Artifact. The source is copied, in UTF-8 and under
// a name of ours, and nothing is written beside the user's files.
type builder struct {
	*Artifact
	ctx      context.Context
	original string // the absolute path of the user's file
	language language
	renamed  []string // the pairs of Names
	final    bool     // another attempt would not mend the CE
}

var noSpace = regexp.MustCompile(`(?i)no space left on device|not enough space on the disk|disk quota exceeded|file size limit exceeded`)

func (a *Artifact) compile(ctx context.Context, file string) (err error) {
	a.Code, err = readSource(file)
	if err != nil {
		return err
	}
	l, known := languageOf(file)
	if !known {
		return unknownLanguage(file)
	}
	b := &builder{Artifact: a, ctx: ctx, language: l}
	if l.isScript {
		file = linkTarget(file) // an interpreter looks for imports beside that
	}
	b.original, err = filepath.Abs(file)
	if err != nil {
		return err
	}
	if a.Options.PyPy && l.extensions[0] == ".py" {
		l.judges.MemoryMB = pypyMemoryMB
	}
	a.Judges, a.Loop, a.Runtime = l.judges, l.loop, l.runtime
	a.allow(l.judges.Time, l.judges.MemoryMB)
	a.Argv, err = l.build(b)
	if b.mayRetry(err) {
		if noSpace.MatchString(compilerWords(err)) {
			return lang.Error(lang.Say("cannot build %s: the temporary folder %s is full", a.Name, os.TempDir()))
		}
		if trouble := b.tryToolchain(); trouble != nil {
			return trouble
		}
	}
	if failure, isCE := errors.AsType[*verdict.Failure](err); isCE {
		failure.Toolchain = b.toolchain()
	}
	if err != nil {
		return err
	}
	b.noteOtherFiles()
	code := []string{a.Code}
	for _, name := range slices.Sorted(maps.Keys(a.Scripts)) {
		code = append(code, a.Scripts[name])
	}
	a.AllSource = strings.Join(code, "\n")
	a.Paths = withInputFile(fixedPaths(a.AllSource, a.Scripts))
	return nil
}

var versionNumber = regexp.MustCompile(`\d+(\.\d+)+`)

// toolchain names the compiler or interpreter, with the version that it gives.
func (b *builder) toolchain() string {
	said, _ := b.run(b.Tools[0], cmp.Or(b.language.versionFlag, "--version")) // its name will do
	return strings.TrimSpace(filepath.Base(b.Tools[0]) + " " + versionNumber.FindString(said))
}

// mayRetry reports whether err is a CE that another attempt could mend.
func (b *builder) mayRetry(err error) bool {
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
func (b *builder) tryToolchain() error {
	empty, err := newArtifact(Source{File: "an empty program"}, b.Options)
	if err != nil {
		return err
	}
	defer empty.Close()
	empty.Code = b.language.empty
	original := filepath.Join(empty.Temp, filepath.Base(b.original))
	_, err = b.language.build(&builder{Artifact: empty, ctx: b.ctx, language: b.language, original: original})
	if failure, isCE := errors.AsType[*verdict.Failure](err); isCE {
		return broken(empty.Tools[0], failure)
	}
	return err
}

func broken(tool string, failure *verdict.Failure) error {
	said := text.Head(strings.Join(strings.Fields(failure.Stderr), " "), 300)
	if said == "" {
		return lang.Error(lang.Say("%s does not work, even on an empty program", tool))
	}
	return lang.Error(lang.Say("%s does not work, even on an empty program: %s", tool, lang.Quote(said)))
}

func readSource(file string) (string, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", lang.Error(lang.Say("%s is not a file: name one source file", file))
	case info.Size() > maxSourceBytes:
		return "", lang.Error(lang.Say("%s is larger than %d MB; to run a compiled program, put it after --", file, maxSourceBytes>>20))
	}
	saved, err := os.ReadFile(file)
	code := text.Decode(saved)
	if unmarked := text.CheckStart([]byte(code)); unmarked != nil {
		return "", fmt.Errorf("%s: %w", file, unmarked)
	}
	return code, err
}

// prepare finds a language's tool and places the source.
func (b *builder) prepare(t tool, name, code string) (toolPath, sourcePath string, err error) {
	toolPath, err = b.find(t)
	if err != nil {
		return "", "", err
	}
	sourcePath, err = b.place(name, code)
	return toolPath, sourcePath, err
}

// place writes the source into the build folder, and returns its path.
func (b *builder) place(name, code string) (string, error) {
	path, separator := filepath.Join(b.Dir(), name), string(filepath.Separator)
	b.rename(b.Dir()+separator, filepath.Dir(b.Name)+separator)
	b.rename("./"+name, b.Name)
	b.rename("("+name+":", "("+filepath.Base(b.Name)+":") // a frame of the JVM's stack
	b.rename(name+":(", filepath.Base(b.Name)+":(")       // a linker's place
	b.rename(path, b.Name)
	return path, WriteUnder(b.Dir(), name, code)
}

// rename makes messages call a path of ours by the user's name. Later calls take precedence.
func (b *builder) rename(ours, users string) {
	b.renamed = append([]string{ours, users}, b.renamed...)
	b.Names = strings.NewReplacer(b.renamed...)
}

// binary is where a compiler should put a program.
func (b *builder) binary(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(b.Dir(), name)
}

// run runs a build tool and returns all of its output. If it fails, that is a CE.
func (b *builder) run(argv ...string) (string, error) { return b.runIn(b.Dir(), argv...) }

func (b *builder) runIn(dir string, argv ...string) (string, error) {
	e, err := proc.Job{
		Argv: argv, Env: b.Env, Dir: dir, StderrToStdout: true,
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
	shown := b.Names.Replace(cWarning.ReplaceAllString(string(e.Stdout), ""))
	objectFile := regexp.MustCompile(regexp.QuoteMeta(b.Temp) + `[^\s:]*\.o\b`) // which a linker names
	shown = objectFile.ReplaceAllLiteralString(shown, b.Name)
	return string(e.Stdout), &verdict.Failure{Verdict: verdict.CE, Reason: reason, Stderr: text.Head(shown, shownErrors), Words: text.Head(b.errorIn(shown), 200)}
}

var (
	// firstError matches the line in which a compiler or a linker names an error, and no line of source that it quotes.
	firstError = regexp.MustCompile(`(?m)^(?:\S.*:\d+|[^\s"]+): (?:fatal )?error: .*\S|^error(?:\[\w+\])?: .*\S|[uU]ndefined (?:reference|symbol).*\S|^.*\.go:\d+:.*\S|function main is undeclared.*\S|.*requires exactly one main package`)
	// scriptError matches the same for an interpreter, which names it below the line that it quotes.
	scriptError = regexp.MustCompile(`(?m)^(?:Sorry: )?\w+Error: .*\S`)
)

func (b *builder) errorIn(said string) string {
	if lines := scriptError.FindAllString(said, -1); b.language.isScript && lines != nil {
		return lines[len(lines)-1]
	}
	return firstError.FindString(said)
}

// cWarning matches a warning of GCC or Clang with the lines that it quotes, which would bury the errors.
var cWarning = regexp.MustCompile(`(?m)^.+:\d+:\d+: warning: .*\n( .*\n)*`)

// probe runs a tool on nothing of the user's, so that any failure is the tool's.
func (b *builder) probe(argv ...string) (string, error) {
	out, err := b.runIn(b.Temp, argv...)
	if failure, failed := errors.AsType[*verdict.Failure](err); failed {
		return "", broken(argv[0], failure)
	}
	return out, err
}

// A tool is a program that the user must have installed.
type tool struct {
	commands []string // any one will do
	install  string   // only names, which need no translation
}

// installed returns the path of each of the commands that is on PATH.
func (t tool) installed() (paths []string, err error) {
	for _, command := range t.commands {
		if path, err := exec.LookPath(command); err == nil {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		return nil, lang.Error(lang.Say("%s is not on PATH: install %s", t.commands[0], t.install))
	}
	return paths, nil
}

func (b *builder) find(t tool) (string, error) {
	paths, err := t.installed()
	if err != nil {
		return "", err
	}
	b.Tools = append(b.Tools, paths[0])
	return paths[0], nil
}

// WriteUnder writes a file, and makes the folders that its name needs.
func WriteUnder(dir, name, contents string) error {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(contents), 0o600)
}

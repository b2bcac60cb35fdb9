package program

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// InputNotes runs the program a few times on one game, to see how it gets its input and
// gives its answer. It looks further if the program failed from the start. If a run
// fails that a right program would have passed, the error is a *engine.Failure.
func (p *Program) InputNotes(ctx context.Context, dice []int, failedAtOnce bool) ([]lang.Phrase, error) {
	pr := &prober{Program: p, ctx: ctx, dice: dice}
	mayReadFile := len(p.Paths) > 1 || (len(p.Paths) == 1 && strings.Contains(p.Code, build.InputFile))
	if !mayReadFile && !failedAtOnce {
		return nil, nil
	}
	usual, steady := pr.steadily(p.usual)
	pr.keepFailure(usual)
	if !steady {
		return nil, pr.failure
	}

	var (
		notes []lang.Phrase
		named []string
	)
	if path := pr.pathRead(usual); path != "" {
		notes = append(notes, lang.Say("The program reads %s. It found the dice there, but a judge would not supply that file: read standard input before you submit.", filepath.ToSlash(path)))
		named = append(named, path)
	}
	if !failedAtOnce {
		return notes, pr.failure
	}
	if path := usual.pathWritten(); path != "" {
		return append(notes, lang.Say("The program writes its answer to %s. A judge reads only standard output: print it there.", filepath.ToSlash(path))), pr.failure
	}
	if pr.expectsCount(usual) {
		return append(notes, lang.Say("The program expects a count of tests, or several tests. A judge gives one line of ten dice and nothing else, and wants only the score.")), pr.failure
	}
	return append(notes, pr.unreachableFiles(usual, named)...), pr.failure
}

// A prober runs a program in unusual ways. A note must be true, so it believes
// only what happens several times in a row.
type prober struct {
	*Program
	ctx     context.Context
	dice    []int
	failure error
}

// A behaviour is what can be seen of a run.
type behaviour struct {
	result  engine.Result
	ended   bool // well
	stdout  string
	written map[string]string // the files that it changed
}

func (b behaviour) equals(other behaviour) bool {
	return b.ended == other.ended && b.stdout == other.stdout && maps.Equal(b.written, other.written)
}

func (pr *prober) once(setUp func(dice []int) setup, dice []int) behaviour {
	var b behaviour
	watched := func(dice []int) setup {
		s := setUp(dice)
		s.keepWritten = true
		return s
	}
	observe := func(e exit) { b.ended, b.stdout, b.written = e.State.Success(), string(e.Stdout), e.written }
	b.result = pr.solverWith(pr.ctx, watched, observe).Run(dice)
	return b
}

// steadily reports false unless three runs behave alike.
func (pr *prober) steadily(setUp func(dice []int) setup) (first behaviour, steady bool) {
	first = pr.once(setUp, pr.dice)
	for range 2 {
		if errors.Is(first.result.Err, call.ErrNotRun) {
			return first, false
		}
		again := pr.once(setUp, pr.dice)
		if !again.equals(first) {
			pr.keepFailure(first)
			pr.keepFailure(again)
			return first, false
		}
	}
	return first, true
}

func (pr *prober) keepFailure(b behaviour) {
	r := b.result
	if pr.failure == nil && r.Failed() && !errors.Is(r.Err, call.ErrNotRun) {
		pr.failure = engine.Unexplained(r)
	}
}

// withPaths sets up runs in which only some of the fixed files hold the dice.
func (pr *prober) withPaths(paths ...string) func([]int) setup {
	return func(dice []int) setup {
		s := pr.usual(dice)
		s.paths = paths
		return s
	}
}

// pathRead returns the fixed file without which the program behaves differently, or "".
func (pr *prober) pathRead(usual behaviour) string {
	if len(pr.Paths) == 0 {
		return ""
	}
	bare := pr.once(pr.withPaths(), pr.dice)
	if bare.equals(usual) {
		return ""
	}
	// Without its file a program may print anything, but never what it does with it.
	for range 2 {
		if pr.once(pr.withPaths(), pr.dice).equals(usual) {
			pr.keepFailure(bare)
			return ""
		}
	}
	for _, path := range pr.Paths {
		if pr.once(pr.withPaths(path), pr.dice).equals(usual) {
			return path
		}
	}
	return ""
}

// pathWritten returns the file that holds a number which the output lacks, or "".
func (b behaviour) pathWritten() string {
	if strings.TrimSpace(b.stdout) != "" || verdict.Of(b.result) != verdict.WA {
		return ""
	}
	for _, path := range slices.Sorted(maps.Keys(b.written)) {
		if _, ok := lastNumber(b.written[path]); ok {
			return path
		}
	}
	return ""
}

// expectsCount reports whether the program, which is wrong on a game alone, is
// right after a count of one, or on the game ten times over.
func (pr *prober) expectsCount(usual behaviour) bool {
	endsRight := func(b behaviour) bool {
		last, ok := lastNumber(b.stdout)
		reply := call.Reply{Answer: last}
		return ok && b.ended && reply.IsRight(b.result.Want)
	}
	if endsRight(usual) {
		return false
	}
	line := pr.usual(pr.dice).input
	for _, input := range []string{"1\n" + line, strings.Repeat(line, 10)} {
		setUp := func(dice []int) setup {
			s := pr.usual(dice)
			s.input = input
			return s
		}
		if !endsRight(pr.once(setUp, pr.dice)) {
			continue
		}
		if b, steady := pr.steadily(setUp); steady && endsRight(b) {
			return true
		}
	}
	return false
}

// deadCode is where people leave the freopen that they use at home.
var deadCode = regexp.MustCompile(`(?ms)^[ \t]*#ifndef[ \t]+(?:ONLINE_JUDGE|BOJ)\b.*?^[ \t]*#(?:endif|else)|/\*.*?\*/|^[ \t]*(?://|#)[^\n]*`)

// unreachableFiles names the files that a program opens, if it prints the same
// whatever the dice. The dice cannot be put at an absolute path, nor in the
// user's own folder, where a command runs.
func (pr *prober) unreachableFiles(usual behaviour, named []string) (notes []lang.Phrase) {
	var opened []string
	for _, name := range build.OpenedFiles(deadCode.ReplaceAllString(pr.Code, "")) {
		isStream := strings.HasPrefix(name, "/dev/std") && runtime.GOOS != "windows"
		if !isStream && !slices.Contains(opened, name) && !slices.Contains(named, filepath.Clean(name)) {
			opened = append(opened, name)
		}
	}
	isSupplied := func(name string) bool { return slices.Contains(pr.Paths, filepath.Clean(name)) }
	if !slices.ContainsFunc(opened, func(name string) bool { return !isSupplied(name) }) {
		return nil
	}
	other := pr.once(pr.usual, slices.Repeat([]int{5}, game.InputDice))
	if other.ended != usual.ended || other.stdout != usual.stdout {
		return nil
	}
	for _, name := range opened {
		notes = append(notes, lang.Say("The source opens the fixed file %q, which looks like the cause: a judge gives the dice on standard input and reads standard output.", name))
	}
	return notes
}

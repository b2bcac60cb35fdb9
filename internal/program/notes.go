package program

import (
	"bytes"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// Notes says what the build and the runs so far forgave that a judge would not.
func (p *Program) Notes() []lang.Phrase {
	notes := slices.Clone(p.notes)
	if p.leadingSpace.Load() {
		notes = append(notes, lang.Say("The program prints white space before the answer. That is accepted here, but a judge may reject it."))
	}
	return notes
}

// InputNotes runs the program a few times to see how it gets its input. It
// looks further if the program failed from the start.
func (p *Program) InputNotes(ctx context.Context, failedAtOnce bool) (notes []lang.Phrase) {
	sample := []int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2}
	if path := p.pathRead(ctx, sample); path != "" {
		notes = append(notes, lang.Say("The program reads %s. It found the dice there, but a judge would not supply that file: read standard input before you submit.", filepath.ToSlash(path)))
	}
	switch {
	case !failedAtOnce:
	case p.expectsCount(ctx, sample):
		notes = append(notes, lang.Say("The program expects a count of tests, or several tests. A judge gives one line of ten dice and nothing else, and wants only the score."))
	case notes == nil && p.sameOutput(ctx, p.usual(sample), p.usual(slices.Repeat([]int{5}, game.InputDice))):
		if name := p.openedFile(); name != "" {
			notes = append(notes, lang.Say("The source opens the fixed file %q, which looks like the cause: a judge gives the dice on standard input and reads standard output.", name))
		}
	}
	return notes
}

func (p *Program) sameOutput(ctx context.Context, a, b setup) bool {
	first, err := p.run(ctx, a)
	if err != nil {
		return true
	}
	second, err := p.run(ctx, b)
	return err != nil || first.state.Success() == second.state.Success() && bytes.Equal(first.stdout, second.stdout)
}

// pathRead returns the fixed file without which the program answers differently, or "".
func (p *Program) pathRead(ctx context.Context, dice []int) string {
	usual, bare := p.usual(dice), p.usual(dice)
	bare.paths = nil
	if len(p.paths) <= 1 && !strings.Contains(p.code, inputFile) || p.sameOutput(ctx, usual, bare) {
		return ""
	}
	for i, path := range p.paths {
		if bare.paths = p.paths[i : i+1]; p.sameOutput(ctx, usual, bare) {
			return path
		}
	}
	return ""
}

// expectsCount reports whether the program, which is wrong on a game alone, is
// right after a count of one, or on the game ten times over.
func (p *Program) expectsCount(ctx context.Context, dice []int) bool {
	s := p.usual(dice)
	line := s.input
	answers := func(input string) bool {
		s.input = input
		e, err := p.run(ctx, s)
		last, ok := lastNumber(string(e.stdout))
		return err == nil && ok && e.state.Success() && last == game.True.Answer(dice)
	}
	return !answers(line) && (answers("1\n"+line) || answers(strings.Repeat(line, 10)))
}

// deadCode is where people leave the freopen that they use at home.
var deadCode = regexp.MustCompile(`(?ms)^[ \t]*#ifndef[ \t]+(?:ONLINE_JUDGE|BOJ)\b.*?^[ \t]*#(?:endif|else)|/\*.*?\*/|^[ \t]*(?://|#)[^\n]*`)

// openedFile returns a fixed file that the source opens, or "". The dice cannot
// be put at an absolute path, nor in the user's own folder, where a command runs.
func (p *Program) openedFile() string {
	for _, match := range opensFile.FindAllStringSubmatch(deadCode.ReplaceAllString(p.code, ""), -1) {
		if name := unquote(match[1]); name != "/dev/stdin" && filepath.Clean(name) != inputFile {
			return name
		}
	}
	return ""
}

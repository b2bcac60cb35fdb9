package program

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Notes says what was forgiven here that a judge would not forgive. dice is
// any game, used to see whether the program depends on input.txt.
func (p *Program) Notes(ctx context.Context, dice []int) []string {
	notes := slices.Clone(p.notes)
	if !strings.Contains(p.code, inputFile) {
		return notes
	}
	with, err := p.run(ctx, dice, runSetup{})
	if err != nil || !with.state.Success() {
		return notes
	}
	without, err := p.run(ctx, dice, runSetup{hideInputFile: true})
	if err == nil && (!without.state.Success() || !slices.Equal(with.stdout, without.stdout)) {
		notes = append(notes, "The program reads "+inputFile+". It found the dice there, but a judge would not supply that file: read standard input before you submit.")
	}
	return notes
}

var opensFile = regexp.MustCompile(`(?:[oO]pen(?:_s)?|fstream(?:\s+\w+)?|File(?:Reader|InputStream)?|[rR]eadFile(?:Sync)?|read_to_string|Paths?\.(?:get|of))\s*[({]\s*(?:&\w+\s*,\s*)?r?["'` + "`" + `]([^"'` + "`" + `\n]{1,200})["'` + "`]")

// deadCode is where people leave the freopen that they use at home.
var deadCode = regexp.MustCompile(`(?ms)^[ \t]*#ifndef[ \t]+(?:ONLINE_JUDGE|BOJ)\b.*?^[ \t]*#(?:endif|else)|/\*.*?\*/|^[ \t]*(?://|#)[^\n]*`)

// FixedFileNote is for a program that seems not to see its input. It names a
// file that the source opens, or returns "".
func (p *Program) FixedFileNote() string {
	for _, match := range opensFile.FindAllStringSubmatch(deadCode.ReplaceAllString(p.code, ""), -1) {
		if name := match[1]; name != "/dev/stdin" && strings.TrimPrefix(name, "./") != inputFile {
			return fmt.Sprintf("The source opens the fixed file %q, which looks like the cause: a judge gives the dice on standard input and reads standard output.", name)
		}
	}
	return ""
}

package build

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Many solutions read a file on their author's machine. The dice are put
// wherever the source seems to look, so that its logic can still be checked.

// InputFile always holds the dice, in case its name is computed.
const InputFile = "input.txt"

const (
	mostPaths = 32
	mostUps   = 16 // of "..", in one path
)

// literal matches a string in any of the three kinds of quotes.
const literal = `(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`\n]*`)"

// openers are the names by which the languages open a file.
var openers = []string{
	`[oO]pen(?:_s)?`,              // C, Python and Go; freopen too
	`fstream(?:\s+\w+)?`,          // C++
	`File(?:Reader|InputStream)?`, // Java and Kotlin
	`Path`, `Paths?\.(?:get|of)`,  // Python and Java
	`[rR]eadFile(?:Sync)?`, `read_to_string`, // Go, Node and Rust
}

var (
	oneLiteral = regexp.MustCompile(literal)
	// joinedLiterals matches "a" alone, and "a", "b" or "a" + "b" or "a" / "b".
	joinedLiterals = regexp.MustCompile(literal + `(?:[ \t]*[,+/][ \t]*` + literal + `)*`)
	hasExtension   = regexp.MustCompile(`[^./\\ ]\.[A-Za-z]\w{0,4}$`)
	// opensFile matches open("a"), fstream in{"a"} and fopen_s(&f, "a"), and captures the literal.
	opensFile   = regexp.MustCompile(`(?:` + strings.Join(openers, "|") + `)\s*[({]\s*(?:&\w+\s*,\s*)?r?(` + literal + `)`)
	includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include.*`)
	// computedFolder is the start of "/input.txt" or "${__dirname}/input.txt".
	computedFolder = regexp.MustCompile(`^(?:.*\})?[/\\]`)
)

func unquote(quoted string) string { return strings.ReplaceAll(quoted[1:len(quoted)-1], `\\`, `\`) }

// OpenedFiles returns the names that a source plainly opens.
func OpenedFiles(code string) (names []string) {
	for _, match := range opensFile.FindAllStringSubmatch(code, -1) {
		names = append(names, unquote(match[1]))
	}
	return names
}

// mentionedFiles returns each literal that has an extension: alone, and under the literals that it is joined to.
func mentionedFiles(code string) (names []string) {
	for _, joined := range joinedLiterals.FindAllString(code, -1) {
		var parts []string
		for _, quoted := range oneLiteral.FindAllString(joined, -1) {
			part := unquote(quoted)
			parts = append(parts, part)
			if hasExtension.MatchString(part) {
				names = append(names, part, strings.Join(parts, "/"))
			}
		}
	}
	return names
}

// fixedPaths returns the relative paths that a source names, those that it plainly opens first.
func fixedPaths(code string) (paths []string) {
	code = includeLine.ReplaceAllString(code, "")
	for _, name := range slices.Concat(OpenedFiles(code), mentionedFiles(code)) {
		path := filepath.Clean(computedFolder.ReplaceAllString(name, ""))
		isDevice := strings.HasPrefix(name, "/dev/")
		if !isDevice && canHoldDice(path) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths[:min(len(paths), mostPaths)]
}

// canHoldDice reports whether a file at that path would lie within a run's folder, and replace no source.
func canHoldDice(path string) bool {
	fromDeepest := filepath.Join(strings.Repeat("d/", mostUps), path)
	staysInside := !filepath.IsAbs(path) && filepath.IsLocal(fromDeepest)
	isFolder := filepath.Base(path) == "." || filepath.Base(path) == ".."
	return staysInside && !isFolder && !IsSource(path)
}

func withInputFile(paths []string) []string {
	if slices.Contains(paths, InputFile) {
		return paths
	}
	return append(paths, InputFile)
}

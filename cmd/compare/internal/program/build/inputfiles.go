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

// ownFolder matches how a script names the folder that it lies in.
const ownFolder = `(?:__dirname|__file__|import\.meta\.dirname)(?:[\w.)\s]|\(\))*`

// openers are the names by which the languages open a file.
var openers = []string{
	`[oO]pen(?:_s)?`,                    // C, Python and Go; freopen too
	`fstream(?:\s+\w+)?`,                // C++
	`File(?:Reader|InputStream)?`,       // Java and Kotlin
	`Path`, `Paths?\.(?:get|of)`, `URL`, // Python, Java and Node
	`[rR]eadFile(?:Sync)?`, `read_to_string`, // Go, Node and Rust
}

var (
	oneLiteral = regexp.MustCompile(literal)
	// joinedLiterals matches "a" alone, and "a", "b" or "a" + "b" or "a" / "b".
	joinedLiterals = regexp.MustCompile(literal + `(?:[ \t]*[,+/][ \t]*` + literal + `)*`)
	hasExtension   = regexp.MustCompile(`[^./\\ ]\.[A-Za-z]\w{0,4}$`)
	// opensFile matches open("a"), fstream in{"a"} and fopen_s(&f, "a"), and captures the literal.
	opensFile = regexp.MustCompile(`(?:` + strings.Join(openers, "|") + `)\s*[({]\s*(?:&\w+\s*,\s*)?r?(` + literal + `)`)
	// besideScript matches join(__dirname, "a", "b"), Path(__file__).parent / "a" and `${__dirname}/a`, and captures the literals.
	besideScript = regexp.MustCompile(ownFolder + `,\s*(` + literal + `(?:\s*,\s*` + literal + `)*)|` +
		ownFolder + `[+/(]\s*(` + literal + `(?:\s*[+/]\s*` + literal + `)*)|` + "(`\\$\\{__dirname\\}[^`\n]*`)")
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

// filesBesideScript returns the names that a script puts after its own folder. They need no extension.
func filesBesideScript(code string) (names []string) {
	for _, match := range besideScript.FindAllStringSubmatch(code, -1) {
		var parts []string
		for _, quoted := range oneLiteral.FindAllString(strings.Join(match[1:], ""), -1) {
			parts = append(parts, unquote(quoted))
		}
		names = append(names, strings.Join(parts, "/"))
	}
	return names
}

// namedFiles returns the paths that a source names, those that it plainly opens first.
func namedFiles(code string) (paths []string) {
	code = includeLine.ReplaceAllString(code, "")
	for _, name := range slices.Concat(OpenedFiles(code), filesBesideScript(code), mentionedFiles(code)) {
		path := filepath.Clean(computedFolder.ReplaceAllString(name, ""))
		if !strings.HasPrefix(name, "/dev/") && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// fixedPaths returns the relative paths at which the dice are put. None is a file of the program's own.
func fixedPaths(code string, own map[string]string) []string {
	paths := slices.DeleteFunc(namedFiles(code), func(path string) bool {
		_, isOwn := own[path]
		return isOwn || !canHoldDice(path)
	})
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

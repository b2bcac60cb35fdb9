package build

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/crash"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A language says how to turn a source into a command.
type language struct {
	extensions  []string
	judges      Allowance
	runtime     crash.Runtime
	build       func(*builder) (argv []string, err error)
	isProgram   func(code string) bool // or else it is a library
	isScript    bool                   // it imports files by their paths
	versionFlag string                 // unless it is --version
	empty       string                 // a program that does nothing
	loop        string                 // how to answer every line of the input
}

const pypyMemoryMB = 1152

// anyLoop is the loop of a program whose language is not known.
const anyLoop = "until the input ends, read ten dice and print their answer on a line"

var (
	hasCMain = regexp.MustCompile(`\bmain\s*\(`).MatchString
	// A script has no main. One that neither reads nor prints can only be a library.
	readsOrPrints = regexp.MustCompile(`\b(input|print|open|stdin|stdout|console|readline|readFileSync|main)\b`).MatchString
)

var languages = []language{
	{
		extensions: []string{".c"}, judges: Allowance{DefaultTimeLimit, DefaultMemoryMB}, runtime: crash.Native, build: buildC, isProgram: hasCMain,
		empty: "#include <stdio.h>\nint main() {}",
		loop:  `while (scanf("%d", &dice[0]) == 1) { /* read nine more, solve, print a line */ }`,
	},
	{
		extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, judges: Allowance{DefaultTimeLimit, DefaultMemoryMB}, runtime: crash.Native, build: buildCpp, isProgram: hasCMain,
		empty: "#include <cstdio>\nint main() {}",
		loop:  `while (scanf("%d", &dice[0]) == 1) { /* read nine more, solve, print a line */ }`,
	},
	{
		extensions: []string{".py"}, judges: Allowance{8 * time.Second, 1056}, runtime: crash.Python, build: buildPython,
		isProgram: readsOrPrints, isScript: true,
		loop: "for line in sys.stdin: print(solve(list(map(int, line.split()))))",
	},
	{
		extensions: []string{".java"}, judges: Allowance{5 * time.Second, 1040}, runtime: crash.JVM, build: buildJava, versionFlag: "-version",
		isProgram: func(code string) bool { return outlineJava(code).hasMain },
		empty:     "class Main { public static void main(String[] a) {} }",
		loop:      "for (String line; (line = reader.readLine()) != null; ) { /* solve, print a line */ }",
	},
	{
		extensions: []string{".kt"}, judges: Allowance{5 * time.Second, 1040}, runtime: crash.JVM, build: buildKotlin, versionFlag: "-version",
		isProgram: func(code string) bool { return outlineKotlin(code).hasMain },
		empty:     "fun main() {}",
		loop:      "for (line in generateSequence(::readLine)) { /* solve, print a line */ }",
	},
	{
		extensions: []string{".js", ".cjs", ".mjs"}, judges: Allowance{8 * time.Second, 1024}, runtime: crash.Node, build: buildJavaScript,
		isProgram: readsOrPrints, isScript: true,
		loop: `for (const line of input.trim().split("\n")) { /* solve, print a line */ }`,
	},
	{
		extensions: []string{".go"}, judges: Allowance{4 * time.Second, 1024}, runtime: crash.Go, build: buildGo, versionFlag: "version",
		isProgram: regexp.MustCompile(`\bfunc\s+main\s*\(`).MatchString,
		empty:     "package main\nfunc main() {}",
		loop:      "for lines := bufio.NewScanner(os.Stdin); lines.Scan(); { /* solve, print a line */ }",
	},
	{
		extensions: []string{".rs"}, judges: Allowance{DefaultTimeLimit, 528}, runtime: crash.Rust, build: buildRust,
		isProgram: regexp.MustCompile(`\bfn\s+main\s*\(`).MatchString,
		empty:     "fn main() {}",
		loop:      "for line in std::io::stdin().lines() { /* solve, print a line */ }",
	},
}

// IsSource reports whether a file's extension is that of a known language.
func IsSource(file string) bool {
	_, known := languageOf(file)
	return known
}

func languageOf(file string) (language, bool) {
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(file))) {
			return l, true
		}
	}
	return language{}, false
}

// interpreters says how people run some of the languages that are not built here.
var interpreters = map[string]string{".swift": "swift", ".rb": "ruby", ".php": "php", ".pl": "perl", ".lua": "lua", ".sh": "sh"}

func unknownLanguage(file string) error {
	var known []string
	for _, l := range languages {
		known = append(known, l.extensions[0])
	}
	example := ""
	if interpreter, ok := interpreters[strings.ToLower(filepath.Ext(file))]; ok {
		example = ", such as: " + text.Command(text.Program(), "check", "--", interpreter, file)
	}
	return fmt.Errorf("cannot tell the language of %s: the known extensions are %s; run anything else as -- COMMAND ARGS%s", file, strings.Join(known, " "), example)
}

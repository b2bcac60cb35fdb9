package program

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/internal/text"
)

// A language says how to turn a source into a command.
type language struct {
	extensions []string
	timeLimit  time.Duration // the judge's allowance
	memoryMB   int           // likewise
	empty      string        // a program that does nothing
	build      func(*build) (argv []string, err error)
}

const pypyMemoryMB = 1152

var languages = []language{
	{[]string{".c"}, DefaultTimeLimit, DefaultMemoryMB, "#include <stdio.h>\nint main() {}", buildC},
	{[]string{".cpp", ".cc", ".cxx", ".c++"}, DefaultTimeLimit, DefaultMemoryMB, "#include <cstdio>\nint main() {}", buildCpp},
	{[]string{".py"}, 8 * time.Second, 1056, "", buildPython},
	{[]string{".java"}, 5 * time.Second, 1040, "class Main {}", buildJava},
	{[]string{".kt"}, 5 * time.Second, 1040, "fun main() {}", buildKotlin},
	{[]string{".js", ".cjs", ".mjs"}, 8 * time.Second, 1024, "", buildJavaScript},
	{[]string{".go"}, 4 * time.Second, 1024, "package main\nfunc main() {}", buildGo},
	{[]string{".rs"}, DefaultTimeLimit, 528, "fn main() {}", buildRust},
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

func buildGo(b *build) ([]string, error) {
	compiler, source, err := b.prepare(tool{[]string{"go"}, "Go (Debian: golang-go)"}, "main.go", b.code)
	if err != nil {
		return nil, err
	}
	b.env = append(b.env, "GO111MODULE=off", "GOFLAGS=", "GOOS=", "GOARCH=")
	_, err = b.run(compiler, "build", "-buildmode=exe", "-o", b.binary("main"), source)
	return []string{b.binary("main")}, err
}

func buildRust(b *build) ([]string, error) {
	compiler, source, err := b.prepare(tool{[]string{"rustc"}, "Rust (Debian: rustc)"}, "main.rs", b.code)
	if err != nil {
		return nil, err
	}
	_, err = b.run(compiler, "-O", "--edition=2021", "-Awarnings", "-o", b.binary("main"), source)
	return []string{b.binary("main")}, err
}

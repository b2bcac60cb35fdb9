package program

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// A language says how to turn a source into a command.
type language struct {
	extensions []string
	timeLimit  time.Duration // the judge's allowance
	build      func(*build) (argv []string, err error)
}

var languages = []language{
	{[]string{".c"}, DefaultTimeLimit, buildC},
	{[]string{".cpp", ".cc", ".cxx", ".c++"}, DefaultTimeLimit, buildCpp},
	{[]string{".py"}, 8 * time.Second, buildPython},
	{[]string{".java"}, 5 * time.Second, buildJava},
	{[]string{".js", ".cjs", ".mjs"}, 8 * time.Second, buildJavaScript},
	{[]string{".go"}, 4 * time.Second, buildGo},
	{[]string{".rs"}, DefaultTimeLimit, buildRust},
}

// prepare finds a language's tool and places the source.
func (b *build) prepare(t tool, name, code string) (toolPath, sourcePath string, err error) {
	if toolPath, err = t.find(); err != nil {
		return "", "", err
	}
	sourcePath, err = b.place(name, code)
	return toolPath, sourcePath, err
}

func buildC(b *build) ([]string, error) {
	return buildNative(b, tool{[]string{"gcc", "clang", "cc"}, "a C compiler (Debian: gcc)"}, "main.c", "-std=gnu11")
}

func buildCpp(b *build) ([]string, error) {
	return buildNative(b, tool{[]string{"g++", "clang++", "c++"}, "a C++ compiler (Debian: g++)"}, "main.cpp", "-std=gnu++17")
}

var precompiledHeader = regexp.MustCompile(`(?m)^\s*#\s*include\s*"(pch|stdafx)\.h"`)

// standardHeaders stands in for GCC's bits/stdc++.h, which Apple's compiler lacks.
const standardHeaders = "algorithm array bitset cassert cctype climits cmath cstdint cstdio cstdlib cstring deque fstream " +
	"functional iomanip iostream limits list map numeric queue set sstream stack string tuple unordered_map unordered_set utility vector"

func buildNative(b *build, t tool, name, standard string) ([]string, error) {
	compiler, source, err := b.prepare(t, name, b.code)
	if err != nil {
		return nil, err
	}
	for header, contents := range map[string]string{
		"pch.h": "", "stdafx.h": "",
		"bits/stdc++.h": "#include <" + strings.ReplaceAll(standardHeaders, " ", ">\n#include <") + ">\n",
	} {
		if err := b.write("fallback/"+header, contents); err != nil {
			return nil, err
		}
	}
	if match := precompiledHeader.FindStringSubmatch(b.code); match != nil {
		b.notes = append(b.notes, fmt.Sprintf("A judge has no %s.h: remove that #include before you submit.", match[1]))
	}
	argv := []string{
		compiler, "-O2", standard, "-DONLINE_JUDGE", "-DBOJ", "-w",
		"-iquote", filepath.Dir(b.original), "-idirafter", filepath.Join(b.dir, "fallback"),
		"-o", b.binary(), source, "-lm",
	}
	if runtime.GOOS == "windows" { // where the stack is fixed at link time
		argv = append(argv, fmt.Sprintf("-Wl,--stack,%d", b.stackSize()))
	}
	_, err = b.run(argv...)
	return []string{b.binary()}, err
}

// codingLine would mislead Python about the copy, which is always UTF-8.
var codingLine = regexp.MustCompile(`\A((?:.*\n)??[ \t]*#.*?)coding[:=]`)

func buildPython(b *build) ([]string, error) {
	t := tool{[]string{"python3", "python"}, "Python 3 (Debian: python3)"}
	if b.Options.PyPy {
		t = tool{[]string{"pypy3", "pypy"}, "PyPy 3 (Debian: pypy3)"}
	}
	python, source, err := b.prepare(t, "main.py", codingLine.ReplaceAllString(b.code, "$1"))
	if err != nil {
		return nil, err
	}
	b.env = append(b.env, "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1")
	// A version manager's shim can take longer than the program, so go round it.
	interpreter, err := b.run(python, "-c", "import sys; print(sys.executable)")
	if err != nil {
		return nil, t.missing()
	}
	python = strings.TrimSpace(interpreter)
	_, err = b.run(python, "-m", "py_compile", source)
	return []string{python, source}, err
}

func buildJavaScript(b *build) ([]string, error) {
	node, source, err := b.prepare(tool{[]string{"node", "nodejs"}, "Node.js (Debian: nodejs)"}, "main"+strings.ToLower(filepath.Ext(b.original)), b.code)
	if err != nil {
		return nil, err
	}
	_, err = b.run(node, "--check", source)
	return []string{node, source}, err
}

func buildGo(b *build) ([]string, error) {
	compiler, source, err := b.prepare(tool{[]string{"go"}, "Go (Debian: golang-go)"}, "main.go", b.code)
	if err != nil {
		return nil, err
	}
	b.env = append(b.env, "GO111MODULE=off", "GOFLAGS=", "GOOS=", "GOARCH=")
	_, err = b.run(compiler, "build", "-buildmode=exe", "-o", b.binary(), source)
	return []string{b.binary()}, err
}

func buildRust(b *build) ([]string, error) {
	compiler, source, err := b.prepare(tool{[]string{"rustc"}, "Rust (Debian: rustc)"}, "main.rs", b.code)
	if err != nil {
		return nil, err
	}
	_, err = b.run(compiler, "-O", "--edition=2021", "-Awarnings", "-o", b.binary(), source)
	return []string{b.binary()}, err
}

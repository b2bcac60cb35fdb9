//go:build long && linux

package program_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestLongKotlin(t *testing.T) {
	solvertest.NeedTools(t, "kotlinc", "java")
	p := built(t, file(t, "윷놀이.kt", "package 백준\nfun main() = println(189 + readln().split(\" \")[0].toInt())"), build.Options{})
	assert.Equal(t, engine.Right, p.Solver(t.Context()).Run(sample).Outcome)

	broken := file(t, "a.kt", "fun main() { oops() }")
	_, err := program.Build(t.Context(), broken, build.Options{})
	assert.Contains(t, failureOf(t, err).Stderr, broken.File+":1:")
}

func TestLongTheJudgesAllowances(t *testing.T) {
	for name, code := range map[string]string{
		"big.py":       "big = b'x' * (600 << 20)\n" + pyRead,
		"contains.cpp": "#include <set>\n" + cWith("if (std::set<int>().contains(1)) return 1;"),
		"deep.js":      "const depth = n => n ? 1 + depth(n - 1) : 0; console.log(depth(300000) - 300000 + 190)",
	} {
		assert.Equal(t, engine.Right, built(t, file(t, name, code), build.Options{}).Solver(t.Context()).Run(sample).Outcome, name)
	}
}

// Clang with libc++ is what a Mac has. Debian's would find GCC's bits/stdc++.h without the flag.
func TestLongClangAcceptsWhatTheJudgesGCCDoes(t *testing.T) {
	solvertest.NeedTools(t, "clang-16", "clang++-16")
	stubs(t, map[string]string{"gcc": `exec clang-16 "$@"`, "g++": `exec clang++-16 -stdlib=libc++ "$@"`})
	for name, code := range map[string]string{
		"narrowing.cpp": cWith("long long wide = 1; struct { int a; } pair{wide};"),
		"random.cpp":    "#include <bits/stdc++.h>\n" + cWith("std::mt19937 r(std::chrono::steady_clock::now().time_since_epoch().count()); register int i;"),
		"memset.c":      cWith("char a[4]; memset(a, 0, 4);"),
	} {
		assert.Equal(t, engine.Right, built(t, file(t, name, code), build.Options{}).Solver(t.Context()).Run(sample).Outcome, name)
	}
}

func TestLongTheSanitizersNameTheUsersLine(t *testing.T) {
	for message, statement := range map[string]string{
		"index 4 out of bounds": "int a[4]; a[d + 3] = 1;",
		"heap-buffer-overflow":  "volatile int *a = __builtin_malloc(4 * d); __builtin_memset((void *)a, 0, 64 * d);",
	} {
		t.Run(message, func(t *testing.T) {
			t.Parallel()
			source := file(t, "내 풀이.c", "#include <stdio.h>\nint main() { int d; scanf(\"%d\", &d);\n"+statement+"\n}")
			finding := built(t, source, build.Options{}).Sanitize(t.Context(), sample)
			require.NotNil(t, finding)
			assert.Contains(t, finding.Message, message)
			assert.Equal(t, program.Finding{File: source.File, Line: 3, Message: finding.Message}, *finding)
		})
	}
}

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

func TestLongNode12(t *testing.T) {
	solvertest.NeedTools(t, "node12")
	stubs(t, map[string]string{"node": `exec node12 "$@"`})
	source := file(t, "a.js", `console.log(189 + Number(require("fs").readFileSync("/dev/stdin", "utf8")[0]))`)
	passes(t, source)
	passes(t, build.Source{Command: []string{"node", source.File}})
	thrown := built(t, file(t, "b.js", `throw new RangeError("oops")`), build.Options{}).Solver(t.Context()).Run(sample)
	assert.Equal(t, "RangeError: oops (b.js:1)", failureOf(t, thrown.Err).Words)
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

func TestLongACrashAndTheFindingThatNamesItAreOne(t *testing.T) {
	const head = `#include <cstdio>
		#include <cstring>
		#include <vector>
		struct N { N *next; };
		int main() { int d = getchar() - '0', zero = d / 9; N n{}, *p = &n;
		`
	for statement, want := range map[string][]string{
		"for (int i = 0; i < 3; i++) p = p->next;":                             {"member access within null pointer"},
		"struct M { int v; int get() { return v; } } *m = 0; return m->get();": {"member call on null pointer"},
		"return std::vector<int>()[zero];":                                     {"reference binding to null pointer"},
		"return std::vector<int>().back();":                                    {"applying non-zero offset"},
		"return strlen((char *)p->next);":                                      {"null pointer passed as argument"},
		"p = (N *)(long)(zero + 4097); p = p->next;":                           {"member access within misaligned address"},
		"return d / zero;":                                                     {"division by zero"},
		"return (zero - 2147483647 - 1) / (zero - 1);":                         {"division of -2147483648 by -1"},
		"int a[-d * 1000000000L]; a[0] = 1; return a[0];":                      {"variable length array bound"},
		"return (-d << 2) + *(int *)(long)(zero + 4096);":                      {"SEGV", "left shift"},
		"N &r = *p->next;\nreturn d / zero;":                                   {"division by zero", "reference binding to null pointer"},
	} {
		t.Run(statement, func(t *testing.T) {
			t.Parallel()
			found := built(t, file(t, "a.cpp", head+statement+"\n}"), build.Options{}).Sanitize(t.Context(), sample)
			require.Len(t, found, len(want))
			assert.True(t, found.Has(program.Fatal))
			for i, words := range want {
				assert.Contains(t, found[i].Message, words)
			}
		})
	}
}

func TestLongTheSanitizersGiveTheGravestFindingWholeWithItsLine(t *testing.T) {
	const harmless = "#include <bits/stdc++.h>\n#include <cassert>\nint main() { int d; std::cin >> d; int low = -d << 20; delete new int[2];\n"
	for statement, want := range map[string]program.Finding{
		"int a[4]; a[d + 3] = 1;":                           {Message: "index 4 out of bounds for type 'int [4]'", Gravity: program.OutsideObject},
		"memset(malloc(4 * d), 0, 64 * d);":                 {Message: "heap-buffer-overflow", Gravity: program.OutsideObject},
		"void *p = malloc(4); free(p); free(p);":            {Message: "attempting double-free", Gravity: program.Fatal},
		"assert(d == 2);":                                   {Message: "Assertion `d == 2' failed.", Gravity: program.Fatal},
		"std::cerr << \"debug\"; std::vector<int>(1)[d]++;": {Message: "heap-buffer-overflow", Gravity: program.OutsideObject},
	} {
		t.Run(statement, func(t *testing.T) {
			t.Parallel()
			source := file(t, "내 풀이.cpp", harmless+statement+"\n}")
			found := built(t, source, build.Options{}).Sanitize(t.Context(), sample)
			require.Len(t, found, 3)
			want.File, want.Line = source.File, 4
			assert.Equal(t, want, found[0])
			assert.Equal(t, "left shift of negative value -1", found[1].Message)
			assert.Equal(t, program.Finding{File: source.File, Line: 3, Message: "alloc-dealloc-mismatch (operator new [] vs operator delete)"}, found[2])
		})
	}
}

func TestLongACrashIsNoRepeatOfAFindingOnAnotherLine(t *testing.T) {
	source := file(t, "a.cpp", `#include <algorithm>
		#include <cstdio>
		int seen[4][33], table[4][33];
		int main() {
			std::fill(&seen[0][0], &seen[4][0], 0);
			int far = (getchar() - '0') * 100000000;
			return table[far][0];
		}`)
	found := built(t, source, build.Options{}).Sanitize(t.Context(), sample)
	require.Len(t, found, 2)
	assert.Equal(t, 5, found[0].Line)
	assert.Contains(t, found[0].Message, "index 4 out of bounds")
	assert.Equal(t, 7, found[1].Line)
	assert.Contains(t, found[1].Message, "index 100000000 out of bounds")
}

// Since GCC 15, the library's own assertions would end an unoptimized program before the sanitizers see the access.
func TestLongTheSanitizersSeeAnIndexPastAContainer(t *testing.T) {
	for _, container := range []string{"std::array<bool, 32> on;", "std::vector<char> on(32);"} {
		t.Run(container, func(t *testing.T) {
			t.Parallel()
			source := file(t, "a.cpp", "#include <bits/stdc++.h>\n"+container+"\nint main() { on[getchar() - '0' + 31] = 1; }")
			found := built(t, source, build.Options{}).Sanitize(t.Context(), sample)
			require.True(t, found.Has(program.OutsideObject), "%v", found)
			assert.Equal(t, 3, found[0].Line)
		})
	}
}

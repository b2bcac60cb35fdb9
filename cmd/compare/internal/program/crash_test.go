//go:build unix

package program_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
)

// A crashing program comes with the error that its run must give.
type crashing struct{ code, want string }

func assertCrashes(t *testing.T, programs map[string]crashing) {
	t.Helper()
	for name, tc := range programs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			failure := failureOf(t, built(t, file(t, name, tc.code), build.Options{}).Solver(t.Context()).Run(sample).Err)
			assert.Regexp(t, "^"+tc.want+"$", failure.Error(), failure.Stderr)
			assert.NotRegexp(t, `__main__\.|judge\.cjs`, failure.Stderr)
			assert.Less(t, strings.Count(failure.Stderr, "\n"), 40, failure.Stderr)
		})
	}
}

func java(body string) string {
	return "class Main { static void f() { f(); } public static void main(String[] a) throws Exception {\n" + body + " } }"
}

func TestAHeadlineQuotesOnlyTheFatalError(t *testing.T) {
	assertCrashes(t, map[string]crashing{
		"thread.java": {java("new Thread(null, () -> {\na[3] = null; }, \"solve\", 1 << 26).start();"), `WA: printed nothing: java.lang.ArrayIndexOutOfBoundsException: .* \(thread.java:3\)`},
		"null.c":      {"int main() { puts(\"Error count: 0\"); fflush(0); return *(volatile int *)0; }", `RTE: killed by SIGSEGV \(segmentation fault\)`},
		"index.py":    {"def f():\n    [][0]\nf()", `RTE: exit status 1: IndexError: list index out of range \(index.py:2\)`},
		// Python 3.13 prints every call, which is more than is kept of a stderr.
		"long.py": {"import sys, traceback\nsys.setrecursionlimit(10**4); sys.excepthook = traceback.print_exception\n" +
			"def f(): g()\ndef g(): f()\nf()", `RTE: exit status 1: RecursionError: .* \(long.py:[34]\)`},
		"exit.py":  {"import sys\nprint('debug: start', file=sys.stderr)\nsys.exit(190)", "RTE: exit status 190"},
		"throw.js": {"console.error('Error: debug')\nthrow 'bad square'", `RTE: exit status 1: bad square \(throw.js:2\)`},
	})
}

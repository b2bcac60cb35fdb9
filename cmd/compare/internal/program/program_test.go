//go:build unix

package program_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// The answer to sample is 190. Most programs here just print that, or 189 plus
// the first die to show that they have read it.
var sample = []int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2}

var toolchains = map[string][]string{
	".c": {"gcc"}, ".cpp": {"g++"}, ".py": {"python3"}, ".java": {"javac", "java"}, ".js": {"node"}, ".go": {"go"}, ".rs": {"rustc"},
	".kt": {"kotlinc", "java"},
}

func file(t *testing.T, name, code string) build.Source {
	t.Helper()
	solvertest.NeedTools(t, toolchains[filepath.Ext(name)]...)
	path := filepath.Join(t.TempDir(), name)
	writeFile(t, path, code)
	return build.Source{File: path}
}

func writeFile(t *testing.T, path, contents string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(contents), 0o600))
}

func shell(script string) build.Source {
	return build.Source{Command: []string{"sh", "-c", script}}
}

func built(t *testing.T, source build.Source, o build.Options) *program.Program {
	t.Helper()
	o.TimeLimit = cmp.Or(o.TimeLimit, time.Minute) // so that a busy machine changes no verdict
	p, err := program.Build(t.Context(), source, o)
	require.NoError(t, err, "%+v", err)
	t.Cleanup(func() { assert.NoError(t, p.Close()) })
	return p
}

func notesOf(t *testing.T, p *program.Program, failed bool) string {
	t.Helper()
	notes, err := p.InputNotes(t.Context(), sample, failed)
	if !failed {
		require.NoError(t, err)
	}
	return strings.Join(lang.All(append(p.Notes(), notes...), lang.English), " ")
}

func failureOf(t *testing.T, err error) *verdict.Failure {
	t.Helper()
	var failure *verdict.Failure
	require.ErrorAs(t, err, &failure)
	return failure
}

func encode(t *testing.T, e encoding.Encoding, s string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(s)
	require.NoError(t, err)
	return encoded
}

const (
	cRead    = "#include <stdio.h>\nint main() { int d; SETUP scanf(\"%d\", &d); printf(\"%d\", 189 + d); }\n"
	javaMain = `public static void main(String[] a) { System.out.println(189 + new java.util.Scanner(System.in).nextInt()); }`
	pyRead   = "# 주사위\nprint(189 + int(input().split()[0]))\n"
)

func cWith(setup string) string { return strings.Replace(cRead, "SETUP", setup, 1) }

func TestProgramsAsPeopleWriteThemAreAccepted(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for _, tc := range []struct {
		title, name, code, note string
		options                 build.Options
	}{
		{title: "Korean path, CP949, bits/stdc++.h", name: "내 풀이/윷놀이.cpp", code: encode(t, korean.EUCKR, "#include <bits/stdc++.h>\n"+cWith("int 말 = 0;"))},
		{title: "UTF-16 and pch.h", name: "a b.cpp", code: encode(t, utf16, "#include \"pch.h\"\r\n"+cWith("")), note: "no pch.h"},
		{title: "a name that a shell would run", name: "$(touch x); -o.c", code: "\ufeff" + cWith("")},
		{title: "freopen for local runs", name: "a.c", code: cWith("\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n")},
		{title: "input.txt", name: "a.c", code: cWith(`freopen("input.txt", "r", stdin);`), note: "a judge would not supply"},
		{title: "a 20 MB local array", name: "a.c", code: cWith("volatile char big[20 << 20]; for (int i = 0; i < sizeof big; i += 999) big[i] = 1;")},
		{title: "Main in another file", name: "17825.java", code: "// public class Old {\npublic class Main { String s = \"}\"; " + javaMain + "}"},
		{title: "a package and a Korean class", name: "b.java", code: encode(t, korean.EUCKR, "package 백준.골드;\nclass Node {}\npublic final class 윷놀이 { static class In {} "+javaMain+"}"), note: "class 백준.골드.윷놀이"},
		{title: "Python in CP949", name: "윷놀이.py", code: encode(t, korean.EUCKR, "# -*- coding: cp949 -*-\n"+pyRead)},
		{title: "PyPy", name: "a.py", code: "import __pypy__\n" + pyRead, options: build.Options{PyPy: true}},
		{title: "Node on /dev/stdin", name: "a.js", code: `console.log(189 + Number(require("fs").readFileSync("/dev/stdin", "utf8")[0]))`},
		{title: "Go", name: "a_test.go", code: "package main\nimport \"fmt\"\nfunc main() { var d int; fmt.Scan(&d); fmt.Println(189 + d) }"},
		{title: "Rust", name: "1 a.rs", code: `fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", 189 + s[..1].parse::<i32>().unwrap()); }`},
	} {
		t.Run(tc.title, func(t *testing.T) {
			t.Parallel()
			if tc.options.PyPy {
				solvertest.NeedTools(t, "pypy3")
			}
			source := file(t, tc.name, tc.code)
			p := built(t, source, tc.options)
			r := p.Solver(t.Context()).Run(sample)
			assert.Equal(t, engine.Right, r.Outcome, "%v", r)

			notes := notesOf(t, p, false)
			assert.Contains(t, notes, tc.note)
			assert.Equal(t, tc.note == "", notes == "", notes)
			beside, err := os.ReadDir(filepath.Dir(source.File))
			require.NoError(t, err)
			assert.Len(t, beside, 1, "the user's folder was touched")
		})
	}
}

func TestOutputThatAJudgeAccepts(t *testing.T) {
	for _, script := range []string{
		`printf 190`, `printf ' 190 \r\n\n'`, `echo debugging >&2; echo 190`,
		`[ "$(cat; echo .)" = "1 2 3 4 1 2 3 4 1 2
." ] && echo 190`,
	} {
		r := built(t, shell(script), build.Options{}).Solver(t.Context()).Run(sample)
		assert.Equal(t, engine.Right, r.Outcome, "%s: %v", script, r)
	}
	r := built(t, shell(`echo try 7; echo answer=190.`), build.Options{LastNumber: true}).Solver(t.Context()).Run(sample)
	assert.Equal(t, engine.Right, r.Outcome)
}

func TestVerdicts(t *testing.T) {
	quick := build.Options{TimeLimit: 100 * time.Millisecond}
	for script, want := range map[string]struct {
		message string
		options build.Options
	}{
		`true`:                        {message: "WA: printed nothing"},
		`echo depth 3; echo 190`:      {message: "WA: printed debug text before the right answer"},
		`echo 190 7`:                  {message: "WA: printed more than one whole number"},
		`echo 190.0`:                  {message: "WA: did not print a whole number"},
		`printf '\377\033[J'`:         {message: "WA: did not print a whole number"},
		`yes`:                         {message: "OLE: printed more than 1 MB"},
		`echo 190; exit 3`:            {message: "RTE: exit status 3"},
		`echo 1; kill -SEGV $$`:       {message: "RTE: killed by SIGSEGV (segmentation fault)"},
		`echo 1; exec sleep 600`:      {"TLE: still running after 100ms", quick},
		`echo 1; while :; do :; done`: {"TLE", quick},
		`yes >&2`:                     {"TLE", quick},
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			r := built(t, shell(script), want.options).Solver(t.Context()).Run(sample)
			require.ErrorContains(t, failureOf(t, r.Err), want.message)
			assert.Equal(t, strings.HasPrefix(want.message, "TLE"), r.Outcome == engine.TimedOut)
		})
	}
}

func TestACrashShowsTheEndOfStderr(t *testing.T) {
	source := file(t, "a.py", "import sys\nprint('noise' * 99999, file=sys.stderr)\n[][0]")
	failure := failureOf(t, built(t, source, build.Options{}).Solver(t.Context()).Run(sample).Err)
	assert.Equal(t, verdict.RTE, failure.Verdict)
	assert.Contains(t, failure.Stderr, source.File+`", line 3`)
	assert.True(t, strings.HasSuffix(failure.Stderr, "IndexError: list index out of range\n"), failure.Stderr)
	assert.Less(t, len(failure.Stderr), 3000)
}

func TestMemory(t *testing.T) {
	hog := file(t, "a.c", cWith("static volatile char big[100 << 20]; for (int i = 0; i < sizeof big; i += 999) big[i] = 1;"))
	assert.Equal(t, verdict.MLE, failureOf(t, built(t, hog, build.Options{MemoryMB: 32}).Solver(t.Context()).Run(sample).Err).Verdict)
	refused := file(t, "a.py", "bytearray(1 << 60)")
	assert.Equal(t, verdict.MLE, failureOf(t, built(t, refused, build.Options{}).Solver(t.Context()).Run(sample).Err).Verdict)

	// A child's own figure begins at its parent's peak, so make ours large.
	ballast := []byte(strings.Repeat("x", 80<<20))
	cost, err := built(t, shell("echo 190"), build.Options{}).Measure(t.Context(), [][]int{sample})
	runtime.KeepAlive(ballast)
	require.NoError(t, err)
	assert.Greater(t, cost.Peak, int64(500<<10), "the reading missed the run")
	assert.Less(t, cost.Peak, int64(30<<20))
}

func TestACompileErrorShowsTheCompilersWords(t *testing.T) {
	for name, code := range map[string]string{"a.cpp": "int main() { oops; }", "link.cpp": "int oops(); int main() { oops(); }", "a.py": "oops(", "indent.py": "if 1:\n  a\n oops", "a.js": "oops(]", "a.go": "package main\nfunc main() { oops() }"} {
		source := file(t, name, code)
		_, err := program.Build(t.Context(), source, build.Options{})
		failure := failureOf(t, err)
		assert.Equal(t, verdict.CE, failure.Verdict)
		assert.Regexp(t, `^(g\+\+|python.*|node|go) \d+\.\d+`, failure.Toolchain)
		assert.Regexp(t, "oops|IndentationError", failure.Stderr)
		assert.Contains(t, failure.Stderr, name)
		assert.NotRegexp(t, `__main__|main\.(cpp|go)|yutdiff-\d`, failure.Stderr)
	}
}

func TestAMissingToolchainIsNamed(t *testing.T) {
	source := filepath.Join(t.TempDir(), "a.rs")
	require.NoError(t, os.WriteFile(source, nil, 0o600))
	t.Setenv("PATH", t.TempDir())
	_, err := program.Build(t.Context(), build.Source{File: source}, build.Options{})
	require.EqualError(t, err, "rustc is not on PATH: install Rust (Debian: rustc)")
}

func TestLanguagesHaveTheirAllowance(t *testing.T) {
	for source, want := range map[*build.Source]string{new(file(t, "a.py", "")): "8s 1056", new(shell("")): "2s 512"} {
		p, err := program.Build(t.Context(), *source, build.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprint(p.Options.TimeLimit, p.Options.MemoryMB))
		require.NoError(t, p.Close())
	}
}

func TestACommandRunsInTheCurrentFolderUnlessItNeedsInputTxt(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, contents := range map[string]string{"answer": "190", "input.txt": "5", "a.sh": "read d rest <input.txt; echo $((189 + d))"} {
		require.NoError(t, os.WriteFile(name, []byte(contents), 0o600))
	}
	for _, source := range []build.Source{shell("cat answer"), shell("read d rest <input.txt; echo $((189 + d))"), {Command: []string{"sh", "a.sh"}}} {
		assert.Equal(t, engine.Right, built(t, source, build.Options{}).Solver(t.Context()).Run(sample).Outcome)
	}
}

func TestATimeOutIsConfirmedAlone(t *testing.T) {
	// It hangs on its first run only, as if the machine had been busy.
	once := shell("mkdir " + filepath.Join(t.TempDir(), "first") + " && exec sleep 600; echo 190")
	solver := built(t, once, build.Options{TimeLimit: time.Second}).Solver(t.Context())
	for _, r := range parallel.Map([][]int{sample, sample}, 2, solver.Run) {
		assert.Equal(t, engine.Right, r.Outcome)
	}
}

// gone reports whether each process in a file of ids has ended.
func gone(pidFile string) func() bool {
	return func() bool {
		pids, _ := os.ReadFile(pidFile)
		for word := range strings.FieldsSeq(string(pids)) {
			pid, _ := strconv.Atoi(word)
			stat, _ := os.ReadFile("/proc/" + word + "/stat")
			if syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ") {
				return false
			}
		}
		return len(pids) > 0
	}
}

func TestNoProcessOutlivesARun(t *testing.T) {
	for ending, want := range map[string]engine.Outcome{"wait": engine.TimedOut, "echo 190": engine.Right} {
		pids := filepath.Join(t.TempDir(), "pids")
		p := built(t, shell("sleep 600 & echo $! >>"+pids+"; "+ending), build.Options{TimeLimit: 500 * time.Millisecond})
		assert.Equal(t, want, p.Solver(t.Context()).Run(sample).Outcome)
		assert.Eventually(t, gone(pids), 10*time.Second, 10*time.Millisecond)
	}
}

func TestCancellingLeavesNoProcessAndNoFile(t *testing.T) {
	pids, temp := filepath.Join(t.TempDir(), "pids"), t.TempDir()
	t.Setenv("TMPDIR", temp)
	p := built(t, shell("mktemp; sleep 600 & echo $! >"+pids+".new; mv "+pids+".new "+pids+"; wait"), build.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		assert.Eventually(t, func() bool { _, err := os.Stat(pids); return err == nil }, time.Minute, 10*time.Millisecond)
	}()
	require.ErrorIs(t, p.Solver(ctx).Run(sample).Err, context.Canceled)
	require.NoError(t, p.Close())
	assert.Eventually(t, gone(pids), 10*time.Second, 10*time.Millisecond)
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

//go:build unix

package build_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
)

func TestABrokenToolchainIsNoCompileError(t *testing.T) {
	const noRuntime = "echo Unable to locate a Java Runtime; exit 1"
	for want, tc := range map[string]struct {
		name    string
		scripts map[string]string
	}{
		"javac does not work, even on an empty program: Unable": {"a.java", map[string]string{"javac": noRuntime, "java": ""}},
		"java does not work":    {"a.kt", map[string]string{"kotlinc": "", "java": noRuntime}},
		"node does not work":    {"a.js", map[string]string{"node": "exit 127"}},
		"python3 does not work": {"a.py", map[string]string{"python3": "exit 1", "python": "exit 1", "py": "exit 1"}},
		"is full":               {"a.c", map[string]string{"gcc": "echo error writing: No space left on device; exit 1"}},
	} {
		t.Run(want, func(t *testing.T) {
			stubs(t, tc.scripts)
			_, err := build.New(t.Context(), file(t, tc.name, ""), build.Options{})
			require.ErrorContains(t, err, want)
			assert.NotErrorAs(t, err, new(*verdict.Failure))
		})
	}
}

func TestACompilerTimeOutSaysSo(t *testing.T) {
	stubs(t, map[string]string{"gcc": "exec sleep 600"})
	_, err := build.New(t.Context(), file(t, "a.c", ""), build.Options{CompileTime: 50 * time.Millisecond})
	assert.Regexp(t, `^CE: the compiler was still working on .*a\.c after 50ms$`, failureOf(t, err).Error())
}

func TestFindTakesSolutionsAndSkipsTheRest(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", fstest.MapFS{"s/a.py": {Data: []byte("print(1)")}, "s/민수/b.kt": {Data: []byte("fun main() {}")}, "s/README.md": {}, "s/.git/c.py": {}, "a.swift": {}}))
	found, err := build.Find(t.Context(), []string{"s", "a.swift"})
	require.NoError(t, err)
	assert.Equal(t, []build.Source{{File: "s/a.py", InFolder: true}, {File: "s/민수/b.kt", InFolder: true}}, found.Sources)
	assert.Equal(t, []string{"s/README.md", "a.swift"}, found.Unknown)
	_, err = build.Find(t.Context(), []string{"a.swift"})
	require.ErrorContains(t, err, "compare check -- swift a.swift")
}

func TestACompileErrorIsTheUsersAndNotOfOurFlags(t *testing.T) {
	source := file(t, "a.cpp", "int main() { oops; }")
	compiler, err := exec.LookPath("g++")
	require.NoError(t, err)
	// GCC 7 knows no C++20 by any name.
	stubs(t, map[string]string{"g++": `case "$*" in *gnu++2*) echo "g++: error: unrecognized command line option '-std=gnu++2a'"; exit 1;; esac; exec ` + compiler + ` "$@"`})
	_, err = build.New(t.Context(), source, build.Options{})
	words := failureOf(t, err).Stderr
	assert.Contains(t, words, "oops")
	assert.NotRegexp(t, `unrecognized|-Wno-`, words)
}

func TestAnUnreadableSubfolderOrADanglingLinkLeavesTheOthers(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "study/a.py", "print(input())")
	// A path that is too long stops even root, whom permissions do not.
	root, err := os.OpenRoot("study")
	require.NoError(t, err)
	require.NoError(t, root.MkdirAll(strings.Repeat(strings.Repeat("d", 200)+"/", 25), 0o700))
	require.NoError(t, root.Close())

	require.NoError(t, os.Symlink("nowhere", "study/b.py"))

	found, err := build.Find(t.Context(), []string{"study"})
	require.NoError(t, err)
	assert.Len(t, found.Sources, 1)
	assert.Len(t, found.Unreadable, 2)
}

func TestWarningsAreChosenByTheirOptions(t *testing.T) {
	for code, want := range map[string]string{
		"int load() { int unused; }\nint main() { load(); }": `^.*a\.cpp:1: .*return`,
		"\nint main() { int remain; return remain; }":        `^.*a\.cpp:2: .*remain.*uninitialized$`,
		"main() { int unused; }":                             `^$`,
	} {
		assert.Regexp(t, want, strings.Join(built(t, file(t, "a.cpp", code)).Warnings, "\n"))
	}
}

func TestACompileErrorKeepsItsFirstError(t *testing.T) {
	for name, tc := range map[string]struct{ code, want string }{
		"mian.c":    {"int mian() {}", "undefined.*main"},
		"two.c":     {"int main() { one;\ntwo; }", `two\.c:1:\d+: error: .*one`},
		"a.py":      {"error = (", "^SyntaxError: "},
		"quoted.py": {`print("error: ten dice"`, "^SyntaxError: "},
		"quoted.js": {`console.log("error: ten dice"`, "^SyntaxError: missing"},
		"module.js": {"import fs from 'fs'\nlet error = ;", "^SyntaxError: Unexpected token ';'"},
		"a.go":      {"package main\nfunc main() { one() }", `a\.go:2:\d+: undefined: one`},
		"mian.go":   {"package main\nfunc mian() {}", "main is undeclared"},
		"mian.rs":   {"fn mian() {}", "`main` function not found"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := build.New(t.Context(), file(t, name, tc.code), build.Options{})
			assert.Equal(t, verdict.CE, failureOf(t, err).Verdict)
			assert.Regexp(t, tc.want, failureOf(t, err).Words)
		})
	}
}

func TestAMissingCompilerIsToldInKoreanToo(t *testing.T) {
	source := file(t, "a.c", "")
	t.Setenv("PATH", "")
	_, err := build.New(t.Context(), source, build.Options{})
	require.EqualError(t, err, "gcc is not on PATH: install GCC (Debian: gcc)")
	assert.Equal(t, "PATH에 gcc 명령이 없습니다. 설치할 것: GCC (Debian: gcc)", lang.OfError(err).In(lang.Korean))
}

func TestTheDiceAreLaidBesideAScriptButNotOverItsOwnFiles(t *testing.T) {
	for code, want := range map[string][]string{
		`fs.readFileSync(path.join(__dirname, "input"), "utf8")`:      {"input"},
		`const file = path.resolve(__dirname, "..", "data", "in")`:    {"../data/in"},
		`fs.readFileSync(__dirname + "/input", "utf8")`:               {"input"},
		"const file = `${__dirname}/dice`":                            {"dice"},
		`require("./board.json"); fs.readFileSync("in.txt")`:          {"in.txt"},
		`fs.readFileSync(path.join(__dirname, "board.json"), "utf8")`: nil,
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			a := built(t, files{"a.js": code, "board.json": "[1]"}.write(t, "a.js"))
			assert.Equal(t, append(want, build.InputFile), a.Paths)
			assert.Equal(t, strings.Contains(code, "board"), a.Scripts["board.json"] == "[1]")
		})
	}
}

func TestALinkToAScriptFindsTheScriptsNeighbours(t *testing.T) {
	for main, f := range map[string]files{
		"real/a.py": {"real/a.py": "import board", "real/board.py": ""},
		"real/a.js": {"real/a.js": "require('./board')", "real/board.js": ""},
	} {
		target := f.write(t, main).File
		link := filepath.Join(t.TempDir(), "link"+filepath.Ext(main))
		require.NoError(t, os.Symlink(target, link))
		assert.Contains(t, built(t, build.Source{File: link}).Scripts, "board"+filepath.Ext(main))
	}
}

// Go 1.19, which Debian 12 has, does not know -C.
func TestAGoProgramOfSeveralFilesNeedsNoNewFlagOfGo(t *testing.T) {
	source := files{"main.go": "package main\nfunc main() { println(n) }", "n.go": "package main\nconst n = 1"}.write(t, "main.go")
	compiler, err := exec.LookPath("go")
	require.NoError(t, err)
	stubs(t, map[string]string{"go": `case " $* " in *" -C "*) exit 2;; esac; exec ` + compiler + ` "$@"`})
	assert.Len(t, built(t, source).Imports, 1)
}

func TestUTF16WithoutAByteOrderMarkIsNoCompileError(t *testing.T) {
	_, err := build.New(t.Context(), file(t, "a.c", "i\x00n\x00t\x00"), build.Options{})
	assert.ErrorContains(t, err, "save it with a byte order mark")
}

//go:build long && linux

package program_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// A project is a main source, and other files by their paths from the same folder.
// The one named helper holds the answer, 190.
type project struct {
	main, code string
	helper     string
	files      map[string]string
}

const javaPrints = `public class Main { public static void main(String[] a) { System.out.println(Yut.N); } }`

var projects = map[string]project{
	"a header": {"a b/a.c", "#include <stdio.h>\n#include \"my board.h\"\nint main() { printf(\"%d\", N); }",
		"a b/my board.h", map[string]string{"a b/my board.h": "#define N 190"}},
	"a second C++ file": {"a.cpp", "#include <cstdio>\nint solve(); int main() { printf(\"%d\", solve()); }",
		"yut.cpp", map[string]string{"yut.cpp": "int solve() { return 190; }", "other.cpp": "int main() {}"}},
	"a Python package": {"a.py", "from lib import board\nprint(board.N)",
		"lib/board.py", map[string]string{"lib/board.py": "N = 190"}},
	"a Python star import": {"a.py", "from board import *\nprint(N)", "board.py", map[string]string{"board.py": "N = 190"}},
	"a star import inside a Python package": {"a.py", "import yut.rules as r; print(r.board.N)", "yut/deep/board.py",
		map[string]string{"yut/rules.py": "from .deep import *", "yut/deep/__init__.py": "__all__ = ['board']", "yut/deep/board.py": "N = 190"}},
	"a Python module loaded by name": {"a.py", "import importlib\nprint(importlib.import_module('board').N)",
		"board.py", map[string]string{"board.py": "N = 190"}},
	"a folder on Python's path": {"kim/a.py", "import sys\nsys.path.append('../common')\nimport \\\n board\nprint(board.N)",
		"common/board.py", map[string]string{"common/board.py": "N = 190"}},
	"Go files for different systems": {"main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(n + m) }", "n_linux.go", map[string]string{
		"n_linux.go": "package main\nconst n = 190", "n_windows.go": "package main\nconst n = 1", "other.go": "package other\nconst n = 2",
		"on.go": "//go:build debug\n\npackage main\nconst m = 1", "off.go": "//go:build !debug\n\npackage main\nconst m = 0",
	}},
	"a Java class in a file of another name": {"Main.java", javaPrints, "Parts.java", map[string]string{"Parts.java": "class Yut { static int N = 190; }"}},
	"Java helpers in CP949": {"Main.java", javaPrints, "Zip.java",
		map[string]string{"Yut.java": "// \xc0\xb7\nclass Yut { static int N = Zip.N; }", "Zip.java": "class Zip { static int N = 190; }"}},
	"a Node module": {"a.js", `console.log(require("./main"))`,
		"main.js", map[string]string{"main.js": "module.exports = 190"}},
	"a Java class beside it": {"Main.java", javaPrints,
		"Yut.java", map[string]string{"Yut.java": "class Yut { static int N = 190; }", "Broken.java": "class Broken {"}},
	"a Java sub-package": {"Main.java", "import game.Yut;\n" + javaPrints,
		"game/Yut.java", map[string]string{"game/Yut.java": "package game; public class Yut { public static int N = 190; }"}},
	"a Java package of its own": {"src/boj/Main.java", "package boj; import boj.game.Yut;\n" + javaPrints,
		"src/boj/game/Yut.java", map[string]string{"src/boj/game/Yut.java": "package boj.game; public class Yut { public static int N = 190; }"}},
	"a Kotlin file beside it": {"Main.kt", "fun main() = println(solve())",
		"Yut.kt", map[string]string{"Yut.kt": "fun solve() = 190", "Other.kt": "fun main() = println(1)"}},
	"a Rust module": {"main.rs", `mod yut; fn main() { println!("{}", yut::board::N); }`,
		"yut/board.rs", map[string]string{"yut.rs": "pub mod board;", "yut/board.rs": "pub const N: i32 = 190;"}},
	"a Go file beside it": {"main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(n) }",
		"yut.go", map[string]string{"yut.go": "package main\nconst n = 190", "yut_test.go": "package main\nconst n = 1"}},
	"a Go module": {"cmd/yut/main.go", "package main\nimport (\"fmt\"; \"example.com/yut/board\")\nfunc main() { fmt.Println(board.N) }",
		"board/board.go", map[string]string{"go.mod": "module example.com/yut\ngo 1.21", "board/board.go": "package board\nconst N = 190"}},
}

func (p project) write(t *testing.T) (dir string) {
	t.Helper()
	solvertest.NeedTools(t, toolchains[filepath.Ext(p.main)]...)
	dir = t.TempDir()
	writeFile(t, filepath.Join(dir, p.main), p.code)
	for path, contents := range p.files {
		writeFile(t, filepath.Join(dir, path), contents)
	}
	return dir
}

func TestLongASolutionOfSeveralFilesPassesWithANote(t *testing.T) {
	for name, project := range projects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := project.write(t)
			fingerprint := func(want engine.Outcome) string {
				p := built(t, build.Source{File: filepath.Join(dir, project.main)}, build.Options{})
				assert.Equal(t, want, p.Solver(t.Context()).Run(sample).Outcome)
				assert.Contains(t, notesOf(t, p, want != engine.Right), "A judge takes one file")
				digest, err := p.Fingerprint(t.Context())
				require.NoError(t, err)
				return digest
			}
			before := fingerprint(engine.Right)
			if filepath.Ext(project.main) == ".kt" {
				return // each build takes half a minute
			}
			writeFile(t, filepath.Join(dir, project.helper), strings.Replace(project.files[project.helper], "190", "191", 1))
			assert.NotEqual(t, before, fingerprint(engine.Wrong), "an edit of the helper must make another build")
		})
	}
}

func TestLongAHelperIsNoSolutionOfAFolder(t *testing.T) {
	for name, project := range projects {
		t.Run(name, func(t *testing.T) {
			if filepath.Ext(project.main) == ".kt" {
				return // it takes the same path as Java, and each of its builds takes seconds
			}
			t.Parallel()
			dir := project.write(t)
			found, err := build.Find(t.Context(), []string{dir})
			require.NoError(t, err)
			group, err := program.BuildAll(t.Context(), found.Sources, build.Options{})
			require.NoError(t, err)
			defer group.Close()
			var judged []string
			for _, entry := range group.Entries {
				judged = append(judged, entry.Source.File)
			}
			assert.Contains(t, judged, filepath.Join(dir, project.main))
			assert.NotContains(t, judged, filepath.Join(dir, project.helper))
		})
	}
}

func TestLongAJavaHelperMayHaveADemoOfItsOwn(t *testing.T) {
	demo := "class Yut { static int N = 190; public static void main(String[] a) {} }"
	dir := project{main: "Main.java", code: javaPrints, files: map[string]string{"Yut.java": demo}}.write(t)
	assert.Contains(t, notesOf(t, passes(t, build.Source{File: filepath.Join(dir, "Main.java")}), false), "needs Yut.java")
}

func TestLongASourceWithoutMainIsToldSo(t *testing.T) {
	for name, code := range map[string]string{"Yut.java": "class Yut { int solve() { return 190; } }", "yut.kt": "fun solve() = 190"} {
		_, err := program.Build(t.Context(), file(t, name, code), build.Options{})
		assert.Equal(t, verdict.CE, failureOf(t, err).Verdict)
		assert.Regexp(t, name+" has no main (method|function), so there is nothing to run", err.Error())
	}
}

func TestLongTheUsersGoSettingsChangeNothing(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "env")
	require.NoError(t, os.WriteFile(settings, []byte("GOOS=windows\nGOFLAGS=-tags=oops\n"), 0o600))
	t.Setenv("GOENV", settings)
	t.Setenv("GOARCH", "wasm")
	p := built(t, file(t, "a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(190) }"), build.Options{})
	assert.Equal(t, engine.Right, p.Solver(t.Context()).Run(sample).Outcome)
}

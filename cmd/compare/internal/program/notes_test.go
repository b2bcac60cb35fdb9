//go:build unix

package program_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func passes(t *testing.T, source build.Source) *program.Program {
	t.Helper()
	p := built(t, source, build.Options{})
	r := p.Solver(t.Context()).Run(sample)
	require.Equal(t, engine.Right, r.Outcome, "%v", r)
	return p
}

func TestAnErrorOfTheJudgeThatIsForgivenIsNoted(t *testing.T) {
	notes := notesOf(t, passes(t, file(t, "a.cpp", cWith("int z[] = {1e9};"))), false)
	assert.Regexp(t, `only with an error turned off.*a\.cpp:2:.*narrow`, notes)
}

func TestTheCallersSettingsDoNotReachAProgram(t *testing.T) {
	t.Setenv("FORCE_COLOR", "1")
	t.Setenv("NODE_OPTIONS", "--no-such-option")
	t.Setenv("PYTHONINSPECT", "1")
	passes(t, file(t, "a.js", "console.log(190)"))
	passes(t, file(t, "a.py", "import sys\nprint(190 + sys.flags.inspect)"))
}

func TestAModuleThatAJudgeLacksIsNoted(t *testing.T) {
	installed := t.TempDir()
	writeFile(t, filepath.Join(installed, "numpy.py"), "")
	t.Setenv("PYTHONPATH", installed)
	notes := notesOf(t, passes(t, file(t, "a.py", "import sys, collections\nimport numpy as np\n"+pyRead)), false)
	assert.Equal(t, "The program needs numpy. A judge takes one file, and has only the standard library.", notes)
}

func TestAStandardModuleWinsOverItsNamesake(t *testing.T) {
	source := file(t, "a.py", "import heapq\nheapq.heapify([])\n"+pyRead)
	writeFile(t, filepath.Join(filepath.Dir(source.File), "heapq.py"), "print(input())")
	assert.Regexp(t, `^heapq.py beside the program .* the standard module was used.$`, notesOf(t, passes(t, source), false))
}

// A script loaded first makes Node look as it does on Windows, which has no /dev/stdin.
func TestNodeSeesTheJudgesSystemOnAnyOther(t *testing.T) {
	source := file(t, "a.js", `const path = process.platform === "linux" ? "/dev/stdin" : "input.txt";
		console.log(189 + Number(require("fs").readFileSync(path, "utf8")[0]))`)
	node, err := exec.LookPath("node")
	require.NoError(t, err)
	windows := filepath.Join(t.TempDir(), "windows.cjs")
	writeFile(t, windows, `Object.defineProperty(process, "platform", { value: "win32", configurable: true });
		const fs = require("fs"), read = fs.readFileSync;
		fs.readFileSync = (path, ...rest) => read(path === "/dev/stdin" ? "C:/dev/stdin" : path, ...rest);`)
	stubs(t, map[string]string{"node": "exec " + node + " --require " + windows + ` "$@"`})
	assert.Empty(t, notesOf(t, passes(t, source), false))
}

func TestAProgramThatReopensBothStreamsIsToldOfBoth(t *testing.T) {
	p := built(t, file(t, "a.c", cWith(`freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);`)), build.Options{})
	assert.Regexp(t, `reads input\.txt.* writes its answer to output\.txt`, notesOf(t, p, true))
}

// Whichever run it is right in, that must not be taken for the cause.
func TestAFlakyProgramIsNotToldThatItExpectsACount(t *testing.T) {
	for lucky := range 6 {
		runs := filepath.Join(t.TempDir(), "runs")
		script := `echo >>RUNS; if [ $(wc -l <RUNS) = ` + strconv.Itoa(1+lucky) + ` ]; then echo 190; else echo 0; fi`
		assert.Empty(t, notesOf(t, built(t, shell(strings.ReplaceAll(script, "RUNS", runs)), build.Options{}), true))
	}
}

func TestAnExecutableIsTakenAsAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("old", []byte("#!/bin/sh\necho 190"), 0o700))
	found, err := build.Find(t.Context(), []string{"old"})
	require.NoError(t, err)
	require.Len(t, found.Sources, 1)
	passes(t, found.Sources[0])
}

func TestAScriptThatAnotherImportsIsNoSolutionOfItsOwn(t *testing.T) {
	solvertest.NeedTools(t, "python3")
	t.Chdir(t.TempDir())
	writeFile(t, "study/main.py", "from yut import run\nrun()")
	writeFile(t, "study/yut.py", "def run(): print(input())")
	writeFile(t, "study/both.py", "def run(): print(190)\nif __name__ == '__main__': run()")
	writeFile(t, "study/user.py", "import both\nboth.run()")
	found, err := build.Find(t.Context(), []string{"study"})
	require.NoError(t, err)
	group, err := program.BuildAll(t.Context(), found.Sources, build.Options{})
	require.NoError(t, err)
	defer group.Close()
	var names []string
	for _, entry := range group.Entries {
		names = append(names, entry.Source.Name())
	}
	assert.Equal(t, []string{"study/both.py", "study/main.py", "study/user.py"}, names)
}

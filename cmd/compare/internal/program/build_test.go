//go:build unix

package program_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// stubs puts shell scripts first on PATH, by their names.
func stubs(t *testing.T, scripts map[string]string) {
	t.Helper()
	dir := t.TempDir()
	for name, script := range scripts {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700))
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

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
			_, err := program.Build(t.Context(), file(t, tc.name, ""), build.Options{})
			require.ErrorContains(t, err, want)
			assert.NotErrorAs(t, err, new(*verdict.Failure))
		})
	}
}

func TestACompilerTimeOutSaysSo(t *testing.T) {
	stubs(t, map[string]string{"gcc": "exec sleep 600"})
	_, err := program.Build(t.Context(), file(t, "a.c", ""), build.Options{CompileTime: 50 * time.Millisecond})
	assert.Regexp(t, `^CE: the compiler was still working on .*a\.c after 50ms$`, failureOf(t, err).Error())
}

func TestPythonIsFoundPastAStubAndItsWarnings(t *testing.T) {
	source := file(t, "a.py", pyRead)
	python, err := exec.LookPath("python3")
	require.NoError(t, err)
	stubs(t, map[string]string{"python3": "echo Python was not found; exit 49", "python": "exit 1", "py": `PATH='` + os.Getenv("PATH") + `' exec ` + python + ` "$@"`})
	t.Setenv("PYTHONWARNINGS", "bogus")
	assert.Equal(t, engine.Right, built(t, source, build.Options{}).Solver(t.Context()).Run(sample).Outcome)
}

func TestACommandThatCannotStartGetsNoVerdict(t *testing.T) {
	script := filepath.Join(t.TempDir(), "a")
	require.NoError(t, os.WriteFile(script, []byte("#!/no/such/interpreter\n"), 0o700))
	r := built(t, build.Source{Command: []string{script}}, build.Options{}).Solver(t.Context()).Run(sample)
	require.ErrorIs(t, r.Err, call.ErrNotRun)
}

func TestAPackageJSONAboveTheTemporaryFolderChangesNothing(t *testing.T) {
	source, above := file(t, "a.js", `require("fs"); console.log(190)`), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(above, "package.json"), []byte(`{"type": "module"}`), 0o600))
	t.Setenv("TMPDIR", above)
	assert.Equal(t, engine.Right, built(t, source, build.Options{}).Solver(t.Context()).Run(sample).Outcome)
}

func TestBuildingLeavesOurOwnLimitsAlone(t *testing.T) {
	var before, after unix.Rlimit
	require.NoError(t, unix.Getrlimit(unix.RLIMIT_STACK, &before))
	assert.Equal(t, engine.Right, built(t, shell("echo 190"), build.Options{MemoryMB: 4096}).Solver(t.Context()).Run(sample).Outcome)
	require.NoError(t, unix.Getrlimit(unix.RLIMIT_STACK, &after))
	assert.Equal(t, before, after)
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

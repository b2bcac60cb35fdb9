//go:build unix

package program_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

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

func TestPythonIsFoundPastAStubAndItsWarnings(t *testing.T) {
	source := file(t, "a.py", pyRead)
	python, err := exec.LookPath("python3")
	require.NoError(t, err)
	stubs(t, map[string]string{"python3": "echo Python was not found; exit 49", "python": "exit 1", "py": `PATH='` + os.Getenv("PATH") + `' exec ` + python + ` "$@"`})
	t.Setenv("PYTHONWARNINGS", "bogus")
	assert.Equal(t, engine.Right, built(t, source, build.Options{}).Solver(t.Context()).Run(sample).Outcome)
}

func TestANodeThatCannotLoadOurHelpersGivesNoVerdict(t *testing.T) {
	source := file(t, "a.js", "console.log(190)")
	node, err := exec.LookPath("node")
	require.NoError(t, err)
	stubs(t, map[string]string{"node": `case $NODE_OPTIONS in *--require*) echo SyntaxError; exit 1;; esac; exec ` + node + ` "$@"`})
	for _, source := range []build.Source{source, {Command: []string{"node", source.File}}} {
		_, err := program.Build(t.Context(), source, build.Options{})
		require.ErrorContains(t, err, "this Node cannot load")
		assert.NotErrorAs(t, err, new(*verdict.Failure))
	}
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

//go:build long && unix

package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// A shell runs commands in a folder, as a user would paste them.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func newShell(t *testing.T, env ...string) shell {
	t.Helper()
	return shell{t: t, dir: t.TempDir(), env: append(env, "ROOT="+solvertest.Root())}
}

func (sh shell) run(script string) (output string, status int) {
	sh.t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = sh.dir, append(os.Environ(), sh.env...)
	out, err := cmd.CombinedOutput()
	require.NotNil(sh.t, cmd.ProcessState, err)
	return string(out), cmd.ProcessState.ExitCode()
}

func (sh shell) exits(want int, script string) string {
	sh.t.Helper()
	output, status := sh.run(script)
	require.Equal(sh.t, want, status, "%s\n%s", script, output)
	return output
}

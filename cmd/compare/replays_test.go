//go:build long && unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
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

var replayLine = regexp.MustCompile(`(?:To replay|to reproduce): (.*)`)

func TestLongEveryKindOfFailureIsReportedOnEveryPathAndItsReplayFails(t *testing.T) {
	const (
		suite = "go test -run TestSuite"
		fuzz  = "go test -run NONE -fuzz FuzzSolve -fuzztime 1m"
		check = "compare check --no-history --full -- ./outside $KIND"
		sweep = "compare sweep --batch --shard 1/400000 -- ./outside $KIND"
	)
	// For each kind and path, what both the report and its replay must say.
	for kind, says := range map[string]map[string]string{
		"wrong":     {suite: "answered", fuzz: "answered", check: "WA", sweep: "got 139"},
		"stateful":  {suite: "earlier calls", fuzz: "earlier calls", sweep: "expected 120, got 143"},
		"panicking": {suite: "panicked: planted", fuzz: "panicked: planted", check: "RTE", sweep: "RTE"},
		"exiting":   {fuzz: "planted", check: "RTE", sweep: "RTE"},
		"hanging":   {suite: "timed out", fuzz: "timed out", check: "TLE", sweep: "TLE"},
	} {
		for command, said := range says {
			t.Run(kind+": "+command, func(t *testing.T) {
				t.Parallel()
				sh := outsideModule(t, kind)
				report := sh.exits(1, command)
				require.Contains(t, report, said)
				replay := replayLine.FindStringSubmatch(report)
				require.NotNil(t, replay, report)
				if command == fuzz {
					assert.Contains(t, sh.exits(1, "go test -run FuzzSolve"), said, "the corpus file")
					sh.exits(0, "rm -r testdata")
				}
				assert.Contains(t, sh.exits(1, replay[1]), said, replay[1])
			})
		}
	}
	t.Run("racy", func(t *testing.T) {
		t.Parallel()
		sh := outsideModule(t, "racy")
		for _, command := range []string{suite, fuzz, check, "compare sweep --batch --shard 1/1000 -- ./outside $KIND"} {
			assert.Contains(t, sh.exits(1, command), "flaky", command)
		}
	})
	// The solver takes the test with it, so there is no report, but no pass either.
	t.Run("exiting under TestSolver", func(t *testing.T) {
		t.Parallel()
		assert.Contains(t, outsideModule(t, "exiting").exits(1, suite), "planted")
	})
}

func outsideModule(t *testing.T, kind string) shell {
	t.Helper()
	sh := newShell(t, "KIND="+kind)
	require.NoError(t, os.CopyFS(sh.dir, os.DirFS(filepath.Join("testdata", "outside"))))
	sh.exits(0, `go mod init outside; go work init . "$ROOT"; go build`)
	return sh
}

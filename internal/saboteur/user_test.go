//go:build unix

package saboteur

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// A theatre holds the binaries that all scenarios share.
type theatre struct{ bin, buildCache string }

// newTheatre builds the command, and the user's program and tests.
func newTheatre(t *testing.T) *theatre {
	t.Helper()
	solvertest.NeedTools(t, "sh", "git", "gcc")
	th := &theatre{bin: t.TempDir()}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	th.buildCache = strings.TrimSpace(string(cache))
	module := newModule(t)
	for _, arguments := range [][]string{
		{"build", "-C", solvertest.Root(), "-o", filepath.Join(th.bin, "compare"), "./cmd/compare"},
		{"build", "-C", module, "-o", filepath.Join(th.bin, "saboteur")},
		{"test", "-C", module, "-c", "-o", filepath.Join(th.bin, "user.test")},
	} {
		out, err := exec.Command("go", arguments...).CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	return th
}

// newModule copies the user's module. Its path lets it import this package.
func newModule(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "user"))))
	for name, contents := range map[string]string{
		"go.mod":  "module github.com/yutdiff/yutdiff/user\ngo 1.26.0\n",
		"go.work": fmt.Sprintf("go 1.26.0\nuse .\nuse %q\n", solvertest.Root()),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o600))
	}
	return dir
}

// A user has a module of their own, and a shell in it.
type user struct {
	t         *testing.T
	dir, temp string
	env       []string
	log       *Log
	setUp     string // of the stage
	isMended  bool
}

func (th *theatre) newUser(t *testing.T, s scenario) *user {
	t.Helper()
	log, err := OpenLog(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, log.Close()) })

	u := &user{t: t, dir: newModule(t), temp: t.TempDir(), log: log, setUp: s.stage.setUp}
	u.env = append(os.Environ(),
		"SHAPE="+s.shape, fmt.Sprint("JOBS=", s.jobs), fmt.Sprint("LIMIT=", s.limit()), "ARGUMENT="+s.argument, "STATE=state",
		"PROGRAM="+filepath.Join(th.bin, "saboteur"), "TESTS="+filepath.Join(th.bin, "user.test"),
		"PATH="+th.bin+string(filepath.ListSeparator)+os.Getenv("PATH"), "TMPDIR="+u.temp,
		"XDG_CACHE_HOME="+t.TempDir(), "GOCACHE="+th.buildCache) // so that each user has a history of their own
	u.follow(s.Plan)
	setUp := u.run(s.stage.setUp)
	require.Zero(t, setUp.status, setUp.report)
	return u
}

// follow gives the saboteur a plan for all later scripts.
func (u *user) follow(plan Plan) {
	plan.Log = u.log.file.Name()
	encoded, err := json.Marshal(plan)
	require.NoError(u.t, err)
	u.env = append(u.env, Variable+"="+string(encoded))
}

// An outcome is what a script printed, and what the log gained while it ran.
type outcome struct {
	report string
	status int

	calls, misdeeds, onlyHangs int64
}

// then adds a second run of the same command, whose verdict is the one that counts.
func (o outcome) then(next outcome) outcome {
	return outcome{o.report + next.report, next.status, o.calls + next.calls, o.misdeeds + next.misdeeds, o.onlyHangs + next.onlyHangs}
}

func (u *user) run(script string) outcome {
	u.t.Helper()
	// A sweep traces up to 20 hangs to their games before it stops.
	ctx, cancel := context.WithTimeout(u.t.Context(), 15*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", script)
	cmd.Dir, cmd.Env, cmd.WaitDelay = u.dir, u.env, 5*time.Second

	calls, misdeeds, onlyHangs := u.log.Calls.Load(), u.log.Misdeeds.Load(), u.log.OnlyHangs.Load()
	printed, err := cmd.CombinedOutput()
	require.NotNil(u.t, cmd.ProcessState, err)
	require.NoError(u.t, ctx.Err(), "no verdict came from %s\n%s", script, printed)
	return outcome{
		report: string(printed), status: cmd.ProcessState.ExitCode(),
		calls:     u.log.Calls.Load() - calls,
		misdeeds:  u.log.Misdeeds.Load() - misdeeds,
		onlyHangs: u.log.OnlyHangs.Load() - onlyHangs,
	}
}

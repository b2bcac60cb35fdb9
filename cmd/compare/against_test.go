//go:build long && linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// No time is judged here: scripts/bench-accuracy.sh measures how often a verdict is right.
func TestLongBenchAgainstARevision(t *testing.T) {
	solvertest.NeedTools(t, "git")
	dir := t.TempDir()
	run := func(script string) string {
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "ROOT="+solvertest.Root())
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	const snapshot = "git status --porcelain --ignored; git worktree list; git rev-parse HEAD"
	before := run(`git clone -q "$ROOT" .; sed -i 's/return search(turns), nil/return search(turns) + 1, nil/' impls/bitmask/bitmask.go; ` + snapshot)
	samples := filepath.Join(t.TempDir(), "both.txt")
	out := run("cd impls; compare bench --against $(head -n 1 ../.ci/releases) --impl memo,bitmask --rounds 6 --turn 6ms --out " + samples)
	assert.Regexp(t, `(?m)^memo@tree .*(slower|faster|no difference) \(p`, out)
	assert.Regexp(t, `(?m)^bitmask@tree .*WA: wrong, not compared$`, out)
	assert.Equal(t, before, run(snapshot))
	assert.Regexp(t, `(?m)^Uniform/impl=memo.* n=6\)`, run("go tool benchstat -col rev "+samples))

	// Samples of both origins share one table.
	run(`git checkout -q .; compare bench --impl memo --rounds 6 --turn 1ms --out old.txt; go test ./bench -run '^$' -bench Uniform/impl=memo -benchtime 10x -count 6 >new.txt`)
	assert.Regexp(t, `(?m)^Uniform/impl=memo.* n=6\)`, run("go tool benchstat old.txt new.txt"))
}

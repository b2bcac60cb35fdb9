//go:build long && unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// Hardly any time is judged here: scripts/bench-accuracy.sh measures how often a verdict is right.

const snapshot = "git status --porcelain --ignored; git worktree list; git rev-parse HEAD; git ls-files --stage"

func TestLongBenchAgainstInACloneOfThisProject(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "git")
	sh := newShell(t)
	before := sh.exits(0, `git clone -q "$ROOT" .; sed -i 's/return search(turns), nil/return search(turns) + 1, nil/' impls/bitmask/bitmask.go; `+snapshot)
	samples := filepath.Join(t.TempDir(), "both.txt")
	out := sh.exits(0, "cd impls; compare bench --against HEAD --impl memo,bitmask --rounds 6 --turn 6ms --out "+samples)
	assert.Regexp(t, `(?m)^memo@tree .*(slower|faster|no difference|unclear) \(p`, out)
	assert.Regexp(t, `(?m)^bitmask@tree .*WA: wrong, not compared$`, out)
	assert.Equal(t, before, sh.exits(0, snapshot))
	assert.Regexp(t, `(?m)^Uniform/impl=memo.* n=6\)`, sh.exits(0, "go tool benchstat -col rev "+samples))

	// Samples of both origins share one table.
	sh.exits(0, `git checkout -q .; compare bench --impl memo --rounds 6 --turn 1ms --out old.txt; go test ./bench -run '^$' -bench Uniform/impl=memo -benchtime 10x -count 6 >new.txt`)
	assert.Regexp(t, `(?m)^Uniform/impl=memo.* n=6\)`, sh.exits(0, "go tool benchstat old.txt new.txt"))
}

// ownBenchmarks uses this module, so that a copy of it must find its way here.
const ownBenchmarks = `package solver
import ("testing"; "time"; "github.com/yutdiff/yutdiff/impls/bitmask")
const pause = 1
func BenchmarkSleep(b *testing.B) { for b.Loop() { time.Sleep(pause * time.Millisecond) } }
func BenchmarkOld(b *testing.B) { for b.Loop() { bitmask.Solve([]int{1}) } }
func BenchmarkSound(b *testing.B) { for b.Loop() { if pause < 0 { b.Fatal("broken") } } }
`

// ownRepository commits a module that reaches this one in some way.
func ownRepository(t *testing.T, link string) shell {
	t.Helper()
	solvertest.NeedTools(t, "git")
	sh := newShell(t, "GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com")
	sh.exits(0, `ln -s "$ROOT" yutdiff; mkdir -p mine/solver`)
	sh.dir = filepath.Join(sh.dir, "mine")
	require.NoError(t, os.WriteFile(filepath.Join(sh.dir, "solver", "a_test.go"), []byte(ownBenchmarks), 0o600))
	sh.exits(0, "git init -q; go mod init example.com/mine; "+link+"; git add .; git commit -qm first")
	return sh
}

const against = "compare bench --against HEAD --rounds 6 --turn 5ms "

func TestLongBenchAgainstReachesThisModuleAsUsersDo(t *testing.T) {
	t.Parallel()
	for name, link := range map[string]string{
		"a committed go.work": "go work init . ../yutdiff",
		"an ignored go.work":  "go work init . ../yutdiff; echo 'go.work*' >.gitignore",
		"an absolute path":    `go work init . "$ROOT"`,
		"an absolute replace": `go mod edit -replace github.com/yutdiff/yutdiff="$ROOT"; go mod tidy`,
		"a go.work above":     "(cd ..; go work init mine yutdiff)",
		"a replace":           "go mod edit -replace github.com/yutdiff/yutdiff=../yutdiff; go mod tidy",
	} {
		t.Run(name, func(t *testing.T) {
			sh := ownRepository(t, link)
			before := sh.exits(0, snapshot)
			assert.Regexp(t, `(?m)^Old@tree .*\(p`, sh.exits(0, "cd solver; "+against+"--pkg . --bench Old"))
			assert.Equal(t, before, sh.exits(0, snapshot))
		})
	}
}

func TestLongTheGateStopsASlowdownAndAFailure(t *testing.T) {
	t.Parallel()
	sh := ownRepository(t, "go work init . ../yutdiff")
	const compare = against + "--pkg ./solver "
	assert.Contains(t, sh.exits(2, compare+"--bench Nothing"), `no benchmark of ./solver matches "Nothing"`)

	sh.exits(0, "sed -i 's/pause = 1/pause = 100/; s/BenchmarkOld/BenchmarkNew/' solver/a_test.go")
	out := sh.exits(0, compare+"--out ../both.txt")
	assert.Regexp(t, `(?m)^Sleep@tree .* slower \(p`, out)
	assert.Regexp(t, `(?m)^Old@\w+ .*only`, out)
	assert.Regexp(t, `(?m)^New@tree .*only`, out)
	assert.Regexp(t, `(?m)^Sleep.* n=6\)`, sh.exits(0, `go -C "$ROOT" tool benchstat -col rev "$PWD/../both.txt"`))
	assert.Contains(t, sh.exits(1, compare+"--bench Sleep --fail-if-slower 5%"), "Sleep@tree does not pass --fail-if-slower 5%")
	sh.exits(0, compare+"--bench Sleep --fail-if-slower 100000%")

	sh.exits(0, "sed -i 's/pause = 100/pause = -1/' solver/a_test.go")
	assert.Regexp(t, `(?s)Sound@tree .*not compared.*broken`, sh.exits(0, compare+"--bench Sound"))
	sh.exits(1, compare+"--bench Sound --fail-if-slower 5%")
}

func TestLongTheGateSaysWhyItComparedNothingOrLess(t *testing.T) {
	t.Parallel()
	const skips = `code b_test.go '"testing"' 'func BenchmarkB(b *testing.B) { b.Skip("no data") }'; `
	const child = `code b_test.go '"testing"' 'func BenchmarkB(b *testing.B) { b.Run("x", run) }'; `
	const mended = `sed -i 's/{ run(b) }/{ b.Fatal("wrong") }/' a_test.go; commit; sed -i 's/b.Fatal("wrong")/run(b)/' a_test.go; `
	runGateCases(t, map[string]gateCase{
		"a skip on both sides":            {skips + "commit; gate", 0, `on both sides, B skipped itself: b_test.go:3: no data(?s).*Compared 1 of 2 benchmarks\. Not compared: B\.`, ""},
		"only such a skip":                {skips + "commit; compare bench --against HEAD --bench BenchmarkB", 2, "no data(?s).*nothing to compare", "no benchmark"},
		"a new benchmark that skips":      {"commit; " + skips + "gate", 0, `B@tree skipped itself: .*no data(?s).*Not compared: B\.`, ""},
		"a parent that skips on one side": {skips + "commit; " + child + "gate", 0, `Compared 1 of 2 benchmarks\. Not compared: B/x\.`, ""},

		"an empty revision":    {`commit; compare bench --against ""`, 2, "the revision of --against is empty", "time a game"},
		"an unset variable":    {`commit; compare bench --against $NO_SUCH_BASE --pkg .`, 2, "the revision of --against is empty", "takes no programs"},
		"a range":              {"commit; git branch old; gate --against old...HEAD", 2, `is a range.* --against "\$\(git merge-base old HEAD\)"`, ""},
		"a range with one end": {"commit; git branch old; gate --against old..", 2, "git merge-base old HEAD", ""},
		"the advice on a range": {`commit; git branch old; slow; commit
			advice=$(gate --against old...HEAD 2>&1 | sed 's/.* give //'); eval "gate $advice"`, 1, slower, ""},
		"a mended solver":        {mended + "gate", 2, "nothing to compare.*choose a commit where the benchmark works", ""},
		"a renamed benchmark":    {"commit; sed -i s/BenchmarkA/BenchmarkB/ a_test.go; gate", 2, "nothing to compare", "choose a commit"},
		"the margin of a replay": {mended + "gate --fail-if-slower 25%", 2, "To replay: .* --fail-if-slower 25%\n", ""},
	})
}

const wrongOnSomeGames = `package solver
import ("testing"; "github.com/yutdiff/yutdiff/bench"; "github.com/yutdiff/yutdiff/harness"; "github.com/yutdiff/yutdiff/impls/bitmask")
func solve(dice []int) (int, error) { answer, err := bitmask.Solve(dice); return answer % 256, err }
func BenchmarkSolve(b *testing.B) { bench.Run(b, harness.Solver{Name: "s", Solve: solve}) }
`

func TestLongTheReplayOfAFailureRunsTheSideThatFailed(t *testing.T) {
	t.Parallel()
	sh := ownRepository(t, "go work init . ../yutdiff; echo b_test.go >.gitignore")
	require.NoError(t, os.WriteFile(filepath.Join(sh.dir, "wrong.txt"), []byte(wrongOnSomeGames), 0o600))
	const compare = against + "--pkg ./solver --bench Solve "

	out := sh.exits(0, "git add .; git commit -qm wrong; sed 's/ % 256//' wrong.txt >solver/b_test.go; "+compare+"--setup 'cp wrong.txt solver/b_test.go'")
	assert.NotContains(t, out, "go test")
	replay := regexp.MustCompile(`To replay: (YUTDIFF_DICE='([1-5 ]+)' .*)`).FindStringSubmatch(out)
	require.NotNil(t, replay, out)
	assert.Contains(t, sh.exits(2, replay[1]), "s(["+replay[2]+"]) answered")

	out = sh.exits(0, "cp wrong.txt solver/b_test.go; "+compare+"--setup true")
	replay = regexp.MustCompile(`to reproduce: (YUTDIFF_DICE='([1-5 ]+)' .*)`).FindStringSubmatch(out)
	require.NotNil(t, replay, out)
	assert.NotRegexp(t, "CPPFLAGS|asmflags|-cpu|-skip", replay[1])
	assert.Contains(t, sh.exits(1, replay[1]), "s(["+replay[2]+"]) answered")
}

//go:build long && unix

package fuzz_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// A fuzzer is this package's tests, built for fuzzing.
type fuzzer string

func buildFuzzer(t *testing.T, flags ...string) fuzzer {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "fuzz.test")
	built, err := exec.Command("go", append([]string{"test", "-c", "-fuzz=^FuzzAgree$", "-o", binary}, flags...)...).CombinedOutput()
	require.NoError(t, err, "%s", built)
	return fuzzer(binary)
}

// fails runs the tests in a folder with a planted solver, and requires a failure.
func (e fuzzer) fails(t *testing.T, dir, plant string, args ...string) string {
	t.Helper()
	cmd := exec.Command(string(e), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), plantVariable+"="+plant)
	out, err := cmd.CombinedOutput()
	require.Error(t, err, "%s", out)
	return string(out)
}

var fuzzAgree = []string{"-test.run=^$", "-test.fuzz=^FuzzAgree$", "-test.fuzztime=5m", "-test.fuzzcachedir=cache"}

func TestLongTheFuzzerFindsExplainsAndSavesAPlantedBug(t *testing.T) {
	t.Parallel()
	const id = "collide-4-and-32"
	require.Negative(t, solvertest.Faults(t, id)[0].FirstCatch(suite.Inputs()[:suite.NamedTier]), "the seeds must miss it, or the fuzzer would have nothing to do")
	e, dir := buildFuzzer(t), t.TempDir()
	out := e.fails(t, dir, id, fuzzAgree...)
	assert.Equal(t, 1, strings.Count(out, "("+id+": this predicts"), out)

	saved := regexp.MustCompile(`Failing input written to (\S+)`).FindStringSubmatch(out)
	require.NotNil(t, saved, out)
	games, err := cases.ReadFile(t.Context(), filepath.Join(dir, saved[1]), nil)
	require.NoError(t, err)
	assert.True(t, solvertest.Planted(t, id).Run(games[0].Dice).Failed(), "the saved file holds a game that passes")
	assert.Contains(t, e.fails(t, dir, id, "-test.run=FuzzAgree/"+filepath.Base(saved[1])), "("+id+": this predicts")

	released := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(released, "testdata", "fuzz"), os.DirFS(filepath.Dir(filepath.Dir(releasedCorpus)))))
	assert.Contains(t, e.fails(t, released, "jump-4-by-2-to-start", "-test.run=FuzzAgree/"+filepath.Base(releasedCorpus)), "shrunk from [2 1 2 1 4 1 1 1 1 4]")
}

func TestLongTheLastOfExactlyTwentyDiceIsVaried(t *testing.T) {
	in := newInner(t, "last of 20")
	in.fails(fuzzFor("1m")...)
	assert.True(t, endsAsItBegins(in.saved()[0]))
}

func TestLongTheFuzzerFindsOneWrongInputIn30000(t *testing.T) {
	assert.Contains(t, buildFuzzer(t).fails(t, t.TempDir(), "1", fuzzAgree...), "Failing input written to")
}

// replays runs a failing command, then the command that it prints, and requires the same failure of both.
func replays(t *testing.T, dir, command, failure string) {
	t.Helper()
	for range 2 {
		cmd := exec.Command("sh", "-c", command)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		require.Error(t, err, "%s: %s", command, out)
		require.Contains(t, string(out), failure, command)
		printed := regexp.MustCompile(`to reproduce: (.*)`).FindSubmatch(out)
		require.NotNil(t, printed, "%s", out)
		command = string(printed[1])
	}
}

func TestLongEveryReplayLineOfTheLibraryReproducesItsFailure(t *testing.T) {
	t.Parallel()
	replays(t, solvertest.Root(), plantVariable+"=no-shortcut-10 go test ./fuzz -run ^TestProperties/planted", "(no-shortcut-10: this predicts")

	// A replay does not have FIRST, so only its dice can lead it to the failure.
	for _, test := range []string{
		`func Test(t *testing.T) { fuzz.TestProperties(t, solver) }`,
		`func Test(t *testing.T) { harness.Test(t, solver) }`,
		`func Fuzz(f *testing.F) { fuzz.Run(f, solver) }`,
	} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "a_test.go"), []byte(outsideTest+test), 0o600))
		replays(t, dir, "go mod init outside && go work init . '"+solvertest.Root()+"' && FIRST=1 go test", "]) answered 0")
	}
}

// outsideTest has a solver that fails most games in the first run. Later it fails
// only what those shrink to, 1s and then a 2, which no seed and no suite input is.
const outsideTest = `package outside
import ("os"; "slices"; "testing"; "github.com/yutdiff/yutdiff/fuzz"; "github.com/yutdiff/yutdiff/harness"; "github.com/yutdiff/yutdiff/impls/memo")
var _, solver = fuzz.Run, harness.Solver{Name: "s", Solve: func(d []int) (int, error) { return solve(d), nil }}
func solve(d []int) int {
	answer, _ := memo.Solve(d)
	if last := len(d) - 1; os.Getenv("FIRST") != "" && d[last] > 1 || slices.Equal(d, append(slices.Repeat([]int{1}, last), 2)) { return 0 }
	return answer
}
`

func TestLongACallThatIsCutOffIsReplayedAfterItsEarlierGames(t *testing.T) {
	output := newInner(t, "late stateful").fails(fuzzFor("1m")...)
	assert.Regexp(t, `(?s)timed out.*depends on earlier calls`, output)
}

func TestLongEndlessRecursionIsCalledAStackOverflow(t *testing.T) {
	output := newInner(t, "recurses").fails(fuzzFor("1m")...)
	assert.Contains(t, output, "it ended the process with a stack overflow")
	assert.NotContains(t, output, "flaky")
}

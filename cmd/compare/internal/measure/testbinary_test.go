//go:build unix

package measure

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
)

// scriptHelpers print what the testing package does: start NAME, result NAME ITERATIONS TIME, fail NAME and end.
const scriptHelpers = `#!/bin/sh
flags="$*"; suffix=${flags#*-test.cpu=}; suffix=-${suffix%% *}; [ $suffix != -1 ] || suffix=
start() { printf '\026=== RUN   %s\n' $1; }
result() { start $1; printf '%s \t %s\t %s ns/op\n' $1$suffix $2 $3; }
fail() { start $1; echo "$1 is broken"; printf '\026--- FAIL: %s\n' $1; }
end() { printf '\026PASS\n'; }
has() { case $flags in *"$1"*) ;; *) false; esac; }
`

// discovered returns a script that stands in for a test binary, once its benchmarks have been listed.
func discovered(t *testing.T, script string, timeLimit time.Duration) *testBinary {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "a.test")
	require.NoError(t, os.WriteFile(path, []byte(scriptHelpers+script), 0o700))
	b := &testBinary{Binary: revision.Binary{Revision: "abc1234", Path: path, Dir: dir, Env: os.Environ()}, pattern: ".", timeLimit: timeLimit}
	require.NoError(t, b.discover(t.Context()))
	return b
}

func TestWhichResultsBecomeSamples(t *testing.T) {
	for name, tc := range map[string]struct {
		script string
		want   []float64
	}{
		"each round has its number": {"result BenchmarkA 2 $((100 + YUTDIFF_ROUND)); end", []float64{101, 102}},
		"two iterations are enough": {"result BenchmarkA 2 5; ! has count=2 || result BenchmarkA 2 7; end", []float64{5, 5}},
		"one may be a cold call":    {"result BenchmarkA 1 5; ! has count=2 || result BenchmarkA 1 7; end", []float64{7, 7}},
		"it needs the others":       {"! has 'bench=^' || { start BenchmarkA; exit 2; }; result BenchmarkA 2 5; end", []float64{5, 5}},
		"it skips alone":            {"has 'bench=^' || result BenchmarkA 2 5; end", []float64{5, 5}},
		"it fails a longer run":     {"if has 1x || has 'bench=.'; then result BenchmarkA 2 5; else fail BenchmarkA; fi; end", nil},
		"it skips a longer run":     {"! has 1x || result BenchmarkA 1 5; end", nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := &sampler{testBinary: discovered(t, tc.script, time.Minute), name: "BenchmarkA", turn: time.Second}
			series, err := Rounds(t.Context(), []Contender{{Measure: s.measure}}, 2, func(int) {})
			require.NoError(t, err)
			var got []float64
			for _, sample := range series[0].Samples {
				got = append(got, sample.Reported.Values[0].OrigValue)
			}
			assert.Equal(t, tc.want, got)
		})
	}
}

func TestABenchmarkThatFailsLateIsBlamedItself(t *testing.T) {
	b := discovered(t, "if has 1x; then result BenchmarkB 1 5; else fail BenchmarkA; fail BenchmarkB; fi; end", time.Minute)
	_, err := (&sampler{testBinary: b, name: "BenchmarkB", turn: time.Second}).measure(t.Context())
	var failure *verdict.Failure
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, "BenchmarkB is broken\n", failure.Stderr)
}

func TestTheTimeLimitIsForEachBenchmarkAlone(t *testing.T) {
	b := discovered(t, `
		has '^BenchmarkA$' || { result BenchmarkA 1 5; start BenchmarkB; sleep 600; }
		has '^BenchmarkB$' || result BenchmarkB 1 5
		has '^BenchmarkC$' || { start BenchmarkC; sleep 600; }
		end`, 500*time.Millisecond)
	assert.Equal(t, []string{"BenchmarkA", "BenchmarkB", "BenchmarkC"}, b.names)
	require.Len(t, b.failed, 1)
	assert.Equal(t, verdict.TLE, b.failed["BenchmarkC"].Verdict)
}

func TestTheFilesOfABenchmarkAreKnownEvenIfALaterOneRunsOutOfTime(t *testing.T) {
	b := discovered(t, `
		has 'bench=^BenchmarkA$' && { result BenchmarkA 1 5; end; printf 'getenv HOME\nchdir /no/such\nopen ../data\n' >$0.log; exit; }
		has '^BenchmarkA$' || { result BenchmarkA 1 5; start BenchmarkB; sleep 600; }
		result BenchmarkB 1 5; end; : >$0.log`, 500*time.Millisecond)
	assert.Equal(t, []string{"/no/data"}, b.opened)
}

func TestWhoIsBlamedForACrash(t *testing.T) {
	for want, script := range map[string]string{
		"BenchmarkA/x": "start BenchmarkA; start BenchmarkA/x",
		"BenchmarkA":   "start BenchmarkA; result BenchmarkA/x 1 5",
		"BenchmarkB":   "start BenchmarkB; start BenchmarkNext",
		wholeBinary:    "result BenchmarkA 1 5; end",
	} {
		b := discovered(t, "has 'skip=^' && { end; exit; }; "+script+"; echo boom; exit 2", time.Minute)
		require.Contains(t, b.failed, want, script)
		assert.Len(t, b.failed, 1, script)
		assert.Contains(t, b.failed[want].Stderr, "boom", script)
	}
}

func TestAFailureHasOnlyItsOwnWords(t *testing.T) {
	b := discovered(t, "fail BenchmarkA; fail BenchmarkB; printf '\\026FAIL\\n'; exit 1", time.Minute)
	assert.Equal(t, "BenchmarkA is broken\n", b.failed["BenchmarkA"].Stderr)
	b = discovered(t, "fail BenchmarkA; result BenchmarkB 1 5; printf '\\026FAIL\\n'; exit 1", time.Minute)
	assert.NotContains(t, b.failed, "BenchmarkB")
}

func TestOnlyAFailureOfTheRevisionGetsAReplayOfTheGate(t *testing.T) {
	t.Setenv("GOFLAGS", "-short")
	against := Against{Package: ".", Setup: "make", Rounds: 1, Turn: time.Second, Progress: func(string, int) {}}
	for side, want := range map[string]string{
		"abc1234":     "GOFLAGS='-short' compare bench --against abc1234 --pkg . --bench '^BenchmarkA$' --turn 1s --setup make --fail-if-slower 5%",
		revision.Tree: "",
	} {
		b := discovered(t, "fail BenchmarkA; end", time.Minute)
		b.Revision = side
		_, err := against.measure(t.Context(), []*testBinary{b}, "BenchmarkA")
		require.NoError(t, err)
		assert.Equal(t, want, b.failed["BenchmarkA"].Replay)
	}
}

func TestTheReplayOfARevisionKeepsTheGamesAndTheBenchmarksThatItNeeds(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	b := discovered(t, `if has 'bench=^'; then result BenchmarkA 2 5; else
		fail BenchmarkA; echo "to reproduce: YUTDIFF_DICE='1 2' go test"; fi; end`, time.Minute)
	against := Against{Package: ".", Rounds: 1, Turn: time.Second, Progress: func(string, int) {}}
	_, err := against.measure(t.Context(), []*testBinary{b}, "BenchmarkA")
	require.NoError(t, err)
	assert.Contains(t, b.failed["BenchmarkA"].Replay, "YUTDIFF_DICE='1 2' compare bench --against abc1234 --pkg . --bench . ")
}

func TestHowManyRoundsAreTaken(t *testing.T) {
	const steady, atTheMargin = "100", "$((100 + YUTDIFF_ROUND % 2 * 10))"
	gate := &Gate{Margin: 0.05}
	for want, tc := range map[int]struct {
		against Against
		time    string
	}{
		10: {Against{}, steady},
		6:  {Against{Gate: gate}, steady},
		7:  {Against{Gate: gate, Rounds: 7}, atTheMargin},
		30: {Against{Gate: gate}, atTheMargin},
	} {
		old, tree := discovered(t, "result BenchmarkA 2 100; end", time.Minute), discovered(t, "result BenchmarkA 2 "+tc.time+"; end", time.Minute)
		tree.Revision, tc.against.Progress = revision.Tree, func(string, int) {}
		pair, err := tc.against.measure(t.Context(), []*testBinary{old, tree}, "BenchmarkA")
		require.NoError(t, err)
		assert.Len(t, pair[1].Samples, want)
	}
}

func TestAParentWithoutAMatchingChildIsNotBlamedForACrash(t *testing.T) {
	b := discovered(t, "has 'skip=^' && { end; exit; }; start BenchmarkA; start BenchmarkB; start BenchmarkB/x; exit 2", time.Minute)
	b.pattern = "./x" // BenchmarkA has no such child, so it gives no result
	require.NoError(t, b.discover(t.Context()))
	assert.Equal(t, []string{"BenchmarkB/x"}, slices.Collect(maps.Keys(b.failed)))
}

func TestTheCopyLiesInTheCacheFolderUnlessTMPDIRIsSet(t *testing.T) {
	home, chosen := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", "")
	for tmpdir, want := range map[string]string{"": home, chosen: chosen} {
		t.Setenv("TMPDIR", tmpdir)
		temp, err := makeTemp()
		require.NoError(t, err)
		assert.True(t, strings.HasPrefix(temp, want), temp)
	}
}

func TestAFailureOrASkipCountsOnlyForItsOwnBenchmarkAndSide(t *testing.T) {
	old := discovered(t, `fail BenchmarkA; result BenchmarkB 1 5; start BenchmarkC; printf '\026--- SKIP: BenchmarkC\n'; end`, time.Minute)
	assert.True(t, old.failsOrSkips("BenchmarkA/x"))
	assert.True(t, old.works("BenchmarkB"))
	tree := discovered(t, "result BenchmarkC/x 1 5; end", time.Minute)
	assert.Equal(t, "C/x@abc1234 skipped itself: it gave no reason", describeSkip([]*testBinary{old, tree}, "BenchmarkC/x"))
	assert.Empty(t, neverTimed([]*testBinary{old, tree}))
}

//go:build long && figures && unix

package fuzz_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
)

// callsPerMark is how many calls a byte of the file named marks stands for.
const callsPerMark = 10_000

// counted is bitmask, which counts its calls in a file that all processes add to.
func counted(tb testing.TB) func([]int) (int, error) {
	tb.Helper()
	if os.Getenv("COUNT_CALLS") == "" {
		tb.Skip("TestFigureFuzzingBesideABareLoop runs this")
	}
	marks, err := os.OpenFile("marks", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	require.NoError(tb, err)
	calls := 0
	return func(dice []int) (int, error) {
		calls++
		if calls%callsPerMark == 0 {
			_, _ = marks.WriteString(".") // a lost mark only lowers the figure
		}
		return bitmask.Solve(dice)
	}
}

func FuzzCounted(f *testing.F) { fuzz.Run(f, harness.Solver{Name: "bitmask", Solve: counted(f)}) }

const rateTime = 20 * time.Second

func TestBareLoop(t *testing.T) {
	solve, games := counted(t), gen.Games(gen.HalfUniform, 1, 100_000, game.InputDice)
	for began := time.Now(); time.Since(began) < rateTime; {
		for _, dice := range games {
			_, _ = solve(dice)
		}
	}
}

// gamesASecond runs a command so many times at once.
func gamesASecond(t *testing.T, copies int, binary string, args ...string) float64 {
	t.Helper()
	dir, began := t.TempDir(), time.Now()
	var running []*exec.Cmd
	for range copies {
		cmd := exec.Command(binary, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "COUNT_CALLS=1")
		require.NoError(t, cmd.Start())
		running = append(running, cmd)
	}
	for _, cmd := range running {
		require.NoError(t, cmd.Wait())
	}
	marks, err := os.Stat(filepath.Join(dir, "marks"))
	require.NoError(t, err)
	return float64(marks.Size()*callsPerMark) / time.Since(began).Seconds()
}

func TestFigureFuzzingBesideABareLoop(t *testing.T) {
	instrumented := string(buildFuzzer(t, "-tags=long,figures"))
	for range 3 {
		bare := gamesASecond(t, 2, os.Args[0], "-test.run=^TestBareLoop$")
		withCoverage := gamesASecond(t, 2, instrumented, "-test.run=^TestBareLoop$")
		fuzzed := gamesASecond(t, 1, instrumented, "-test.run=^$", "-test.fuzz=^FuzzCounted$", "-test.parallel=2", "-test.fuzzcachedir=cache", "-test.fuzztime="+rateTime.String())
		t.Logf("games a second: two bare loops %.0f, built for fuzzing %.0f (%.0f%%), fuzz.Run %.0f (%.0f%%)",
			bare, withCoverage, 100*withCoverage/bare, fuzzed, 100*fuzzed/bare)
	}
}

func TestFigureTimeToFindOneWrongInputIn30000(t *testing.T) {
	e := buildFuzzer(t)
	var times []time.Duration
	for salt := range 9 {
		out := e.fails(t, t.TempDir(), strconv.Itoa(salt+1), fuzzAgree...)
		found := regexp.MustCompile(`elapsed: (\w+),[^\n]*\nfuzz: explaining`).FindStringSubmatch(out)
		require.NotNil(t, found, out)
		elapsed, err := time.ParseDuration(found[1])
		require.NoError(t, err)
		times = append(times, elapsed)
	}
	slices.Sort(times)
	t.Log("found after", times)
}

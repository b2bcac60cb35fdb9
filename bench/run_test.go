package bench_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/bench"
	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls/bitmask"
)

// innerVariable gives BenchmarkInner its solver, when a test runs this binary again.
const innerVariable = "BENCH_TEST_SOLVER"

func BenchmarkInner(b *testing.B) {
	solve, chosen := innerSolvers()[os.Getenv(innerVariable)]
	if !chosen {
		b.Skip("tests run this one")
	}
	bench.Run(b, solverOf(solve))
}

func right(dice []int) int {
	answer, _ := bitmask.Solve(dice)
	return answer
}

func solverOf(solve func([]int) int) harness.Solver {
	return harness.Solver{Name: "my solver", Solve: func(dice []int) (int, error) { return solve(dice), nil }}
}

func innerSolvers() map[string]func([]int) int {
	calls, known := 0, map[[10]int]bool{}
	givesUpAfter := func(n int) func([]int) int {
		return func(dice []int) int {
			calls++
			if calls > n {
				return 0
			}
			return right(dice)
		}
	}
	return map[string]func([]int) int{
		"talks": func(dice []int) int {
			fmt.Println("game", dice)
			return right(dice)
		},
		"right":         right,
		"overflows":     func(dice []int) int { return right(dice) % 256 },
		"gives up":      givesUpAfter(400),
		"gives up late": givesUpAfter(30_000),
		"minds a repeat": func(dice []int) int {
			if known[[10]int(dice)] {
				return 0
			}
			known[[10]int(dice)] = true
			return right(dice)
		},
	}
}

func runInner(t *testing.T, solver string, flags ...string) (output string, passed bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], append([]string{"-test.run=^$", "-test.bench=Inner"}, flags...)...)
	cmd.Env = append(os.Environ(), innerVariable+"="+solver)
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func fails(t *testing.T, solver string, flags ...string) string {
	t.Helper()
	output, passed := runInner(t, solver, flags...)
	require.False(t, passed, output)
	return output
}

func TestARightSolverIsTimedUnderItsName(t *testing.T) {
	output, passed := runInner(t, "right", "-test.benchtime=5000x")
	require.True(t, passed, output)
	assert.Regexp(t, `BenchmarkInner/impl=my_solver\S*\s+5000\s.* ns/op\s.* allocs/op`, output)
}

func TestATimedAnswerThatIsWrongFailsAndItsReplayFailsAtOnce(t *testing.T) {
	output := fails(t, "overflows", "-test.benchtime=5000x")
	assert.NotContains(t, output, "ns/op")
	replay := regexp.MustCompile(`YUTDIFF_DICE=['"]?([1-5 ]{19}).* -bench \S*BenchmarkInner`).FindStringSubmatch(output)
	require.NotNil(t, replay, output)

	t.Setenv("YUTDIFF_DICE", replay[1])
	assert.Contains(t, fails(t, "overflows", "-test.benchtime=1x"), "my solver(["+replay[1]+"]) answered")
}

func TestASolverThatGivesUpIsShownTheCallsThatComeFirst(t *testing.T) {
	assert.Contains(t, fails(t, "gives up", "-test.benchtime=1000x"), ", 400 times")
}

func TestAFailureInALaterCountStillFailsTheRun(t *testing.T) {
	output := fails(t, "gives up late", "-test.benchtime=20000x", "-test.count=3")
	assert.Equal(t, 1, strings.Count(output, "ns/op"), output)
}

func TestACacheOfAnswersGetsNoHit(t *testing.T) {
	output, passed := runInner(t, "minds a repeat", "-test.benchtime=1000x", "-test.count=10")
	assert.True(t, passed, output)
	assert.Equal(t, 10, strings.Count(output, "ns/op"), output)
}

func TestAVariableThatHoldsNoGameFails(t *testing.T) {
	t.Setenv("YUTDIFF_DICE", "7")
	assert.Contains(t, fails(t, "right", "-test.benchtime=1x"), `"7" is not a die`)
}

// callsOf benchmarks a solver in this process, and returns its games.
func callsOf(t *testing.T, minDice, maxDice int) (games []string) {
	t.Helper()
	benchtime := flag.Lookup("test.benchtime").Value
	defer func(usual string) { require.NoError(t, benchtime.Set(usual)) }(benchtime.String())
	require.NoError(t, benchtime.Set("10000x"))

	s := solverOf(func(dice []int) int {
		games = append(games, fmt.Sprint(dice))
		return right(dice)
	})
	s.MinDice, s.MaxDice = minDice, maxDice
	testing.Benchmark(func(b *testing.B) { bench.Run(b, s) })
	return games
}

func TestNoTimedGameComesTwiceEvenInAnotherBenchmark(t *testing.T) {
	distinct := map[string]bool{}
	for range 2 {
		games := callsOf(t, 0, 0)
		require.Greater(t, len(games), 10_000)
		for _, dice := range games[len(games)-10_000:] {
			distinct[dice] = true
		}
	}
	assert.Len(t, distinct, 20_000)
}

func TestOnlyASolverThatTakesTenDiceIsTimed(t *testing.T) {
	assert.NotEmpty(t, callsOf(t, 10, 10))
	assert.Empty(t, callsOf(t, 11, 0))
	assert.Empty(t, callsOf(t, 0, 9))
}

func TestEachRoundOfAComparisonHasGamesOfItsOwn(t *testing.T) {
	timedIn := func(round string) []string {
		t.Setenv("YUTDIFF_ROUND", round)
		output, passed := runInner(t, "talks", "-test.benchtime=20x")
		require.True(t, passed, output)
		games := regexp.MustCompile(`game \[.*`).FindAllString(output, -1)
		return games[len(games)-20:]
	}
	first := timedIn("1")
	assert.Equal(t, first, timedIn("1"))
	for _, game := range timedIn("2") {
		assert.NotContains(t, first, game)
	}
}

//go:build unix

package harness_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
)

// Test and its kin fail their tests, so they are tested from outside. TestInnerVersions
// is run in another process, where versionVariable chooses what it does.
const versionVariable = "HARNESS_TEST_VERSION"

func named(name string, solve func([]int) int) harness.Solver {
	return harness.Solver{Name: name, Solve: solverOf(solve).Solve}
}

// stamped keeps an answer for each opening, and clears them all by counting up a generation.
func stamped[Stamp uint8 | uint16](skipsZero bool) func([]int) int {
	type entry struct {
		stamp  Stamp
		answer int
	}
	var generation Stamp
	entries := map[[2]int]entry{}
	return func(dice []int) int {
		generation++
		if generation == 0 && skipsZero {
			generation++
		}
		opening := [2]int(dice)
		if e, known := entries[opening]; !known || e.stamp != generation {
			entries[opening] = entry{generation, right(dice)}
		}
		return entries[opening].answer
	}
}

func inParallel(t *testing.T, versions map[string]func([]int) int, test func(*testing.T, func([]int) int)) {
	t.Helper()
	for name, solve := range versions {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, solve)
		})
	}
}

func plainlyWrong(dice []int) int { return right(dice) + 1 }

func slowAndWrong(dice []int) int {
	time.Sleep(500 * time.Millisecond)
	return plainlyWrong(dice)
}

func stopsOnAFive(stop func()) func([]int) int {
	return func(dice []int) int {
		if slices.Contains(dice, 5) {
			stop()
		}
		return right(dice)
	}
}

var oneIsStateful = map[string]func([]int) int{"good": right, "bad": neverReset(), "also good": wrongOn(nil, right)}

func TestInnerVersions(t *testing.T) {
	versions := map[string]func(){
		"right":      func() { harness.Test(t, named("mine", right)) },
		"none":       func() { harness.Test(t) },
		"nine dice":  func() { harness.Test(t, harness.Solver{Name: "short", MaxDice: 9}) },
		"two proofs": func() { harness.TestEveryInput(t, named("healthy", lookUp), named("new one", plainlyWrong)) },
		"a proof, then a test": func() {
			harness.TestEveryInput(t, named("s", plainlyWrong))
			harness.Test(t, named("s", plainlyWrong))
		},
		"a parallel map": func() {
			inParallel(t, oneIsStateful, func(t *testing.T, solve func([]int) int) { harness.Test(t, named("s", solve)) })
		},
		"one after another": func() {
			harness.Test(t, named("s", right))
			harness.Test(t, named("s", neverReset()))
		},
		"set-up": func() {
			trail, err := os.OpenFile(os.Getenv("TRAIL"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
			require.NoError(t, err)
			fmt.Fprintln(trail, "set up", t.TempDir() != "")
			t.Cleanup(func() { fmt.Fprintln(trail, "cleaned up") })
			harness.Test(t, named("s", neverReset()))
		},
		"plain functions": func() {
			require.NoError(t, os.Mkdir(filepath.Join(os.Getenv("MARKS"), strconv.Itoa(os.Getpid())), 0o700))
			require.Error(t, harness.TestSolver(func([]int) int { return 0 }))
			require.Error(t, harness.Check([]int{1}, solverOf(plainlyWrong)))
			require.Error(t, harness.Prove(func([]int) int { return 0 }))
		},
		"exit 0":               func() { harness.Test(t, named("s", func([]int) int { os.Exit(0); return 0 })) },
		"t.Fatal":              func() { harness.Test(t, named("s", stopsOnAFive(func() { t.Fatal("its own line") }))) },
		"t.Skip":               func() { harness.TestEveryInput(t, named("s", stopsOnAFive(func() { t.Skip("its own line") }))) },
		"8 bits":               func() { harness.Test(t, named("s", stamped[uint8](false))) },
		"8 bits without zero":  func() { harness.Test(t, named("s", stamped[uint8](true))) },
		"16 bits":              func() { harness.TestEveryInput(t, named("s", stamped[uint16](false))) },
		"16 bits without zero": func() { harness.TestEveryInput(t, named("s", stamped[uint16](true))) },
		"far back": func() {
			calls := 0
			harness.TestEveryInput(t, named("s", func(dice []int) int {
				calls++
				return lookUp(dice) + calls/1_500_000
			}))
		},
		"slow, in a test":  func() { harness.Test(t, named("s", slowAndWrong)) },
		"slow, in a proof": func() { harness.TestEveryInput(t, named("s", slowAndWrong)) },
		"slow, in a table": func() { harness.Test(t, named("first", slowAndWrong), named("s", slowAndWrong)) },
		"a slow first call": func() {
			warmUp := sync.OnceFunc(func() { time.Sleep(2200 * time.Millisecond) })
			sweep := harness.Sweep{Shard: 1, Shards: 100, Solver: named("s", func(dice []int) int {
				warmUp()
				return lookUp(dice)
			})}
			sweep.Test(t)
		},
	}
	run, isChosen := versions[os.Getenv(versionVariable)]
	if !isChosen {
		t.Skip("other tests run this one")
	}
	run()
}

func runVersion(t *testing.T, version string, env ...string) (output string, passed bool) {
	t.Helper()
	return runVersionWithFlags(t, version, []string{"-test.v", "-test.paniconexit0", "-test.timeout=70h"}, env...)
}

func runVersionWithFlags(t *testing.T, version string, flags []string, env ...string) (output string, passed bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], append([]string{"-test.run=TestInnerVersions"}, flags...)...)
	cmd.Env = slices.Concat(os.Environ(), env, []string{versionVariable + "=" + version})
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

// inner matches how a command selects TestInnerVersions.
const inner = `-timeout 70h0m0s (-v )?-run '\^TestInnerVersions\$`

func TestWhatATestOfVersionsReports(t *testing.T) {
	const twoGames = `(?s)depends on earlier calls.*YUTDIFF_DICE='1 2 3 4 1 2 3 4 1 2 / 1 1 1 1 1 1 1 1 1 1' .*go test .*`
	assertVersionsFail(t, map[string]string{
		"none":                "no solver was given",
		"nine dice":           "short cannot be tested",
		"a parallel map":      twoGames + inner + `/\^bad\$/\^s\$' `,
		"one after another":   twoGames + inner + `/\^s#01\$' `,
		"exit 0":              `panicked: unexpected call to os.Exit\(0\)`,
		"8 bits":              `(?s)wraps at 256.*DICE='[1-5 ]{19} / [1-5 ]{19} x255 / [1-5 ]{19}' `,
		"8 bits without zero": `(?s)wraps at 256.*DICE='[1-5 ]{19} / [1-5 ]{19} x254 / [1-5 ]{19}' `,
	})
}

// assertVersionsFail takes a pattern of each version's report.
func assertVersionsFail(t *testing.T, reports map[string]string) {
	t.Helper()
	for version, report := range reports {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			output, passed := runVersion(t, version)
			assert.False(t, passed)
			assert.Regexp(t, report, output)
			assert.NotContains(t, output, "flaky")
		})
	}
}

func TestAPassSaysHowManyInputsItTried(t *testing.T) {
	for version, log := range map[string]string{"right": "right on 1,945 inputs", "a slow first call": "right on 97,656 of all"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			output, passed := runVersion(t, version)
			assert.True(t, passed, output)
			assert.Contains(t, output, log)
		})
	}
}

func TestASolverThatEndsItsTestIsNamedOnce(t *testing.T) {
	for _, method := range []string{"t.Fatal", "t.Skip"} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			output, passed := runVersion(t, method)
			assert.False(t, passed)
			assert.Contains(t, output, "failed: it called "+method+" and gave no answer")
			assert.Equal(t, 1, strings.Count(output, "its own line"), output)
			assert.NotContains(t, output, "may pass")
		})
	}
}

func TestShortSkipsAProofVisibly(t *testing.T) {
	for _, version := range []string{"two proofs", "a slow first call"} {
		t.Setenv(versionVariable, version)
		output, passed := runInner(t, "-test.run=TestInnerVersions", "-test.short")
		assert.True(t, passed, output)
		assert.Regexp(t, `TestInnerVersions/\w+: skipped under -short`, output)
		output, _ = runInner(t, "-test.run=TestInnerVersions", "-test.short", "-test.v")
		assert.Contains(t, output, "--- SKIP: TestInnerVersions/")
	}
}

func TestShortSkipsOnlyTheProof(t *testing.T) {
	t.Setenv(versionVariable, "a proof, then a test")
	output, passed := runInner(t, "-test.run=TestInnerVersions", "-test.short")
	assert.False(t, passed, output)
	assert.Contains(t, output, "to reproduce: ")
}

func TestAFreshProcessUndoesEverySetUp(t *testing.T) {
	t.Parallel()
	trail, temp := filepath.Join(t.TempDir(), "trail"), t.TempDir()
	_, passed := runVersion(t, "set-up", "TRAIL="+trail, "TMPDIR="+temp)
	assert.False(t, passed)
	steps, err := os.ReadFile(trail)
	require.NoError(t, err)
	assert.Greater(t, strings.Count(string(steps), "set up"), 3)
	assert.Equal(t, strings.Count(string(steps), "set up"), strings.Count(string(steps), "cleaned up"))
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestInnerBystander(t *testing.T) {
	if !isInner() {
		t.Skip("another test runs this one")
	}
	require.NoError(t, os.Mkdir(filepath.Join(os.Getenv("MARKS"), "run"+strconv.Itoa(os.Getpid())), 0o700))
}

func TestInnerStateful(t *testing.T) {
	if !isInner() {
		t.Skip("another test runs this one")
	}
	harness.Test(t, named("s", neverReset()))
}

func TestAFreshProcessRunsNoOtherTest(t *testing.T) {
	marks := t.TempDir()
	t.Setenv("MARKS", marks)
	output, passed := runInner(t, "-test.run=TestInner(Bystander|Stateful)")
	assert.False(t, passed)
	assert.Contains(t, output, "Its answer depends on earlier calls.")
	runs, err := filepath.Glob(filepath.Join(marks, "run*"))
	require.NoError(t, err)
	assert.Len(t, runs, 1)
}

func TestThePlainFunctionsStartNoProcess(t *testing.T) {
	t.Parallel()
	marks := t.TempDir()
	output, passed := runVersion(t, "plain functions", "MARKS="+marks)
	require.True(t, passed, output)
	processes, err := os.ReadDir(marks)
	require.NoError(t, err)
	assert.Len(t, processes, 1)
}

func TestAProofShowsItsProgressAndSaysThatItGoesOnAfterItsReplay(t *testing.T) {
	t.Parallel()
	output, passed := runVersion(t, "a slow first call", "YUTDIFF_DICE=1 2 3 4 5 1 2 3 4 5")
	require.True(t, passed, output)
	assert.Regexp(t, `(?s)YUTDIFF_DICE pass, so the proof goes on.*\d checked, about \w+ left`, output)
}

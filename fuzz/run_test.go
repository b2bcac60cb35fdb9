package fuzz_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// lengthsOf returns the numbers of dice among some games, in order.
func lengthsOf(games [][]int) (lengths []int) {
	for _, dice := range games {
		lengths = append(lengths, len(dice))
	}
	slices.Sort(lengths)
	return slices.Compact(lengths)
}

func TestEverySolverIsRunOnLengthsThatItTakes(t *testing.T) {
	output := newInner(t, "lengths").passes()
	assert.Equal(t, []int{10}, lengthsOf(gamesGot(t, "ten", output)))
	assert.Equal(t, []int{13, 17, 20}, lengthsOf(gamesGot(t, "long", output)))
	assert.Equal(t, []int{1, 2, 3}, lengthsOf(gamesGot(t, "short", output)))
	assert.Equal(t, []int{90}, lengthsOf(gamesGot(t, "ninety", output)))
}

func TestSolversOfTenDiceShareTheirSeeds(t *testing.T) {
	output := newInner(t, "twins").passes()
	assert.Equal(t, suite.Games()[:suite.NamedTier], gamesGot(t, "a", output))
	assert.Equal(t, suite.Games()[:suite.NamedTier], gamesGot(t, "b", output))
}

func TestATargetThatWouldCheckNothingFails(t *testing.T) {
	for solvers, message := range map[string]string{"none": "no solver was given", "too long": "s takes no game of 1 to 90 dice"} {
		t.Run(solvers, func(t *testing.T) { assert.Contains(t, newInner(t, solvers).fails(), message) })
	}
}

func TestAStoredFileIsReadAsItWasWritten(t *testing.T) {
	const onlyStored = "-test.run=FuzzInner/stored"
	t.Run("ten bytes are one game", func(t *testing.T) {
		in := newInner(t, "ten")
		in.store("\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09")
		assert.Equal(t, [][]int{{1, 2, 3, 4, 5, 1, 2, 3, 4, 5}}, gamesGot(t, "ten", in.passes(onlyStored)))
	})
	t.Run("more bytes also seed random games", func(t *testing.T) {
		in := newInner(t, "ten")
		in.store("\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04")
		games := gamesGot(t, "ten", in.passes(onlyStored))
		require.Len(t, games, 256)
		assert.Equal(t, slices.Repeat([]int{5}, 10), games[0])
		assert.Equal(t, []int{1, 4, 1, 3, 1, 1, 1, 1, 1, 5}, games[255], "as in release 6050154")
		assert.Equal(t, []int{10}, lengthsOf(games))
	})
	t.Run("a long game is padded with 1s", func(t *testing.T) {
		in := newInner(t, "13 to 14")
		in.store("\x02")
		assert.Equal(t, [][]int{{3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}}, gamesGot(t, "long", in.passes(onlyStored)))
	})
	t.Run("named games are those and no others", func(t *testing.T) {
		in := newInner(t, "lengths")
		in.store("yutdiff games: 3/12")
		assert.Equal(t, [][]int{{3}, {1, 2}}, gamesGot(t, "short", in.passes(onlyStored)))
	})
}

func TestTheGamesOfTheVariableAreTriedWithAndWithoutFuzzing(t *testing.T) {
	in := newInner(t, "last of 14")
	in.passes()
	in.env = []string{"YUTDIFF_DICE=3 2 1 1 1 1 1 1 1 1 1 1 3"}
	assert.Contains(t, in.fails(), "s([3 2 1 1 1 1 1 1 1 1 1 1 3]) answered 0")
	assert.Contains(t, in.fails(fuzzFor("1x")...), "s([3 2 1 1 1 1 1 1 1 1 1 1 3]) answered 0")
	in.env = []string{"YUTDIFF_DICE=7"}
	assert.Contains(t, in.fails(), `"7" is not a die`)
}

func TestFuzzingAnotherTargetLeavesThisOneAPlainTest(t *testing.T) {
	in := newInner(t, "ten")
	for _, run := range []string{"FuzzInner", "FuzzInner/ten"} {
		output := in.passes("-test.run="+run, "-test.fuzz=^NoSuchTarget$", "-test.fuzzcachedir=cache")
		assert.Len(t, gamesGot(t, "ten", output), suite.NamedTier)
	}
}

func TestATargetThatFailsGivesNoCount(t *testing.T) {
	in := newInner(t, "always")
	for _, flags := range [][]string{nil, fuzzFor("1m")} {
		assert.NotRegexp(t, `answered \d+ game`, in.fails(flags...))
	}
}

func TestARightSolverPassesFuzzing(t *testing.T) {
	assert.Regexp(t, `(?s)execs: 60.*fuzz: ten answered [1-9][\d,]* games\nfuzz: long answered`, newInner(t, "lengths").passes(fuzzFor("60x")...))
}

func TestASlowSolverSitsOutAndDoesNotHoldAFastOneBack(t *testing.T) {
	const inputs = 200
	in := newInner(t, "fast and slow")
	fast, slow := filepath.Join(in.dir, "fast"), filepath.Join(in.dir, "slow")
	require.NoError(t, os.WriteFile(fast, nil, 0o600))
	require.NoError(t, os.WriteFile(slow, nil, 0o600))
	in.passes(fuzzFor(fmt.Sprint(inputs, "x"))...)

	gamesOf := func(file string) int {
		info, err := os.Stat(file)
		require.NoError(t, err)
		return int(info.Size())
	}
	assert.Greater(t, gamesOf(fast), 5*inputs)
	assert.Greater(t, gamesOf(slow), 2)
	assert.Less(t, gamesOf(slow), inputs)
}

func TestAStoredFailureEndsFuzzingBeforeItBegins(t *testing.T) {
	in := newInner(t, "rare")
	in.store("yutdiff games: 3432555555")
	output := in.fails(fuzzFor("1m")...)
	assert.Contains(t, output, "shrunk from [3 4 3 2 5 5 5 5 5 5]")
	assert.NotContains(t, output, "fuzz: elapsed")
}

func TestAShortGameIsSavedAsItself(t *testing.T) {
	in := newInner(t, "short")
	output := in.fails(fuzzFor("1m")...)
	assert.Contains(t, output, "s([3]) answered 0, want 6")
	assert.Contains(t, output, "saved as "+filepath.Join("testdata", "fuzz", "FuzzInner"))
	assert.Equal(t, [][]int{{3}}, in.saved())
}

func TestTheLastDieOfALongGameIsVaried(t *testing.T) {
	in := newInner(t, "last of 14")
	in.fails(fuzzFor("1m")...)
	assert.True(t, endsAsItBegins(in.saved()[0]))
	in.fails()
}

func TestASolverThatIsWrongOnceFailsAsFlaky(t *testing.T) {
	for _, solvers := range []string{"once", "first call"} {
		t.Run(solvers, func(t *testing.T) {
			output := newInner(t, solvers).fails(fuzzFor("1000x")...)
			assert.Contains(t, output, "is flaky: first answered 0")
			assert.Contains(t, output, "-race")
		})
	}
}

func TestTheFuzzerSpendsNoTimeOnMinimizing(t *testing.T) {
	output := newInner(t, "rare").fails(fuzzFor("1m")...)
	assert.Contains(t, output, "saved as")
	assert.NotContains(t, output, "fuzz: minimizing")
}

func TestTheFlagForMinimizingChangesNoVerdict(t *testing.T) {
	for _, limit := range []string{"0s", "10x", "1m"} {
		minimizing := "-test.fuzzminimizetime=" + limit
		t.Run("right "+limit, func(t *testing.T) {
			newInner(t, "twins").passes(append(fuzzFor("30x"), minimizing)...)
		})
		t.Run("wrong once "+limit, func(t *testing.T) {
			output := newInner(t, "once").fails(append(fuzzFor("1000x"), minimizing)...)
			assert.Contains(t, output, "is flaky: first answered 0")
		})
	}
}

func TestTheSavedFileOfAStatefulSolverFailsAlone(t *testing.T) {
	in := newInner(t, "stateful")
	assert.Contains(t, in.fails(fuzzFor("1m")...), "Its answer depends on earlier calls.")
	games := in.saved()
	require.Len(t, games, 2)
	assert.True(t, isRare(games[0]))
	assert.Contains(t, in.fails(), "Its answer depends on earlier calls.")
}

func TestAGameThatEndsTheWorkerIsNamedAndSaved(t *testing.T) {
	for solvers, lastWords := range map[string]string{"exits": "no way out", "goroutine": "panic: in a goroutine of its own"} {
		t.Run(solvers, func(t *testing.T) {
			in := newInner(t, solvers)
			assert.Regexp(t, `s\(\[3 4 3 2 .*it ended the process.*\s+The process last said:\s+.*`+lastWords, in.fails(fuzzFor("1m")...))
			assert.True(t, isRare(in.saved()[0]))
			assert.Contains(t, in.fails(), lastWords)
		})
	}
}

func TestAWorkerThatEndsByChanceStillFailsTheRun(t *testing.T) {
	output := newInner(t, "exits once").fails(fuzzFor("1m")...)
	assert.Contains(t, output, "is flaky: first failed: it ended the process")
	assert.Contains(t, output, "no way out")
}

func TestAHangThatOutlastsTheFuzzingFails(t *testing.T) {
	assert.Contains(t, newInner(t, "hangs").fails(fuzzFor("3s")...), "timed out")
}

func TestACallThatIsCutOffByTheEndOfFuzzingIsJudgedAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be interrupted there")
	}
	t.Run("wrong alone", func(t *testing.T) {
		assert.Regexp(t, `fuzz: explaining s\(\[3 4 3 2 .*\]\) answered`, newInner(t, "late wrong").fails(fuzzFor("1m")...))
	})
	t.Run("quick alone, so it hung", func(t *testing.T) {
		assert.Contains(t, newInner(t, "late hang").fails(fuzzFor("1m")...), "timed out")
	})
	t.Run("slow alone, so it was still at work", func(t *testing.T) {
		newInner(t, "late slow").passes(fuzzFor("1m")...)
	})
	t.Run("slow alone, though Go has failed the run", func(t *testing.T) {
		in := newInner(t, "late slow")
		in.env = []string{goFailsVariable + "=1"}
		assert.Contains(t, in.fails(fuzzFor("1m")...), "No solver was seen to fail")
		assert.NoDirExists(t, in.corpusDir())
	})
	t.Run("not to be run alone", func(t *testing.T) {
		in := newInner(t, "late slow")
		in.env = []string{unreachableVariable + "=1"}
		assert.Contains(t, in.fails(fuzzFor("1m")...), "timed out")
	})
}

func TestAFailureIsSavedEvenIfExplainingItEndsTheProcess(t *testing.T) {
	in := newInner(t, "ends explaining")
	in.fails(fuzzFor("1m")...)
	assert.True(t, isRare(in.saved()[0]))
}

func TestNoCallMayTakeOverFourSeconds(t *testing.T) {
	for solvers, limit := range map[string]string{"own limit": "50ms", "no limit": "4s", "default limit": "4s"} {
		t.Run(solvers, func(t *testing.T) {
			output := newInner(t, solvers).fails()
			assert.Contains(t, output, "timed out: no answer in time ("+limit+")")
			assert.Contains(t, output, "call the solver once before fuzz.Run")
		})
	}
}

func TestDiceHasEveryLengthAskedForAndNoOther(t *testing.T) {
	for _, want := range [][]int{{0}, {0, 1}, {3, 4, 5}} {
		generate, parameters := fuzz.Dice(want[0], want[len(want)-1]), gopter.DefaultGenParameters().CloneWithSeed(1)
		var games [][]int
		for range 100 {
			games = append(games, generate(parameters).Result.([]int))
		}
		assert.Equal(t, want, lengthsOf(games))
	}
	assert.Panics(t, func() { fuzz.Dice(-1, 3) })
	assert.Panics(t, func() { fuzz.Dice(4, 3) })
}

func TestAMendedSolverOfTenDicePasses(t *testing.T) {
	in := newInner(t, "ten only")
	output := in.fails(fuzzFor("1m")...)
	assert.Len(t, in.saved()[0], 10)
	in.solvers = "ten only, mended"
	in.passes()
	in.passes(fuzzFor("30x")...)
	replay := in.takeReplay(output)
	in.passes(replay...)
}

func TestAShortGameOfAnOldCorpusSaysHowToBeRidOfIt(t *testing.T) {
	in := newInner(t, "ten only, mended")
	in.store("yutdiff games: 1")
	advice := filepath.Join("testdata", "fuzz", "FuzzInner", "stored") + ". If s is for ten dice only, delete that file"
	assert.Contains(t, in.fails(), advice)
	assert.Contains(t, in.fails(fuzzFor("1x")...), advice)

	in.solvers = "ten only and any"
	assert.Contains(t, gamesGot(t, "any", in.passes()), []int{1}, "the game is the other solver's")
}

func TestALongGameThatWasSavedForAnotherSolverIsNotGivenToOneOfTenDice(t *testing.T) {
	in := newInner(t, "lengths")
	in.store("yutdiff games: 1234512345123")
	output := in.passes()
	assert.Equal(t, []int{10}, lengthsOf(gamesGot(t, "ten", output)))
	assert.Contains(t, gamesGot(t, "long", output), []int{1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2, 3})
}

func TestAFileThatArrivesDuringTheRunIsLeftAlone(t *testing.T) {
	in := newInner(t, "pulls")
	output := in.fails(fuzzFor("1m")...)
	pulled, err := filepath.Glob(filepath.Join(in.corpusDir(), "pulled*"))
	require.NoError(t, err)
	require.NotEmpty(t, pulled)
	for _, path := range pulled {
		contents, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, pulledFile, string(contents))
		require.NoError(t, os.Remove(path))
	}
	assert.True(t, isRare(in.saved()[0]), output)
}

func TestASolversNameInThePatternGivesATrueVerdict(t *testing.T) {
	t.Run("-run", func(t *testing.T) {
		in := newInner(t, "always")
		assert.Contains(t, in.fails("-test.run=FuzzInner/^s$"), "answered 0")
		assert.Len(t, gamesGot(t, "right", in.passes("-test.run=FuzzInner/right")), suite.NamedTier)
		assert.Regexp(t, `(?s)no game was played.*--- SKIP`, in.passes("-test.run=FuzzInner/nothing", "-test.v"))
	})
	t.Run("-fuzz", func(t *testing.T) {
		in, temp := newInner(t, "hangs"), t.TempDir()
		in.env = []string{"TMPDIR=" + temp}
		assert.Contains(t, in.fails(append(fuzzFor("3s"), "-test.fuzz=FuzzInner/s")...), "timed out")
		left, err := os.ReadDir(temp)
		require.NoError(t, err)
		assert.Empty(t, left)
	})
}

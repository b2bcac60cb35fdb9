package fuzz_test

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

var seed = flag.String("seed", "", "seed of the gopter properties, as YUTDIFF_SEED gives it")

func TestProperties(t *testing.T) {
	solvertest.SkipUnderRace(t)
	if *seed != "" {
		t.Setenv("YUTDIFF_SEED", *seed)
	} else {
		t.Parallel() // with the tests that wait for a hang
	}
	fuzz.TestProperties(t, chosenSolvers(t)...)
}

func TestInnerProperties(t *testing.T) {
	solvers, chosen := innerSolvers[os.Getenv(innerVariable)]
	if !chosen {
		t.Skip("other tests run this one")
	}
	fuzz.TestProperties(t, solvers...)
}

var properties = []string{"-test.run=TestInnerProperties", "-test.v"}

func TestThePropertiesGiveEachSolverTheLengthsThatItDeclares(t *testing.T) {
	output := newInner(t, "declared").passes(properties...)
	assert.Equal(t, []int{10}, lengthsOf(gamesGot(t, "ten", output)))
	assert.Equal(t, []int{10}, lengthsOf(gamesGot(t, "at_least_ten", output)))
	assert.Equal(t, []int{2, 3, 4, 5}, lengthsOf(gamesGot(t, "short", output)))
	assert.Equal(t, []int{20, 21, 22}, lengthsOf(gamesGot(t, "long", output)))
	assert.Regexp(t, `ten/TooManyPipsCannotBePlayed\n.*left out: it needs games of 21 to 32 dice`, output)
	assert.Contains(t, output, "--- PASS: TestInnerProperties/long/TooManyPipsCannotBePlayed")
	assert.Contains(t, output, "--- PASS: TestInnerProperties/short/OneMoreDieAddsNothingToForty")
}

func TestASeedAlwaysMeansTheSameGames(t *testing.T) {
	in := newInner(t, "twins")
	usual := gamesGot(t, "a", in.passes(properties...))
	assert.Equal(t, usual, gamesGot(t, "a", in.passes(properties...)))
	in.env = []string{"YUTDIFF_SEED=7"}
	assert.NotEqual(t, usual, gamesGot(t, "a", in.passes(properties...)))
	in.env = []string{"YUTDIFF_SEED=seven"}
	assert.Contains(t, in.fails(properties...), "YUTDIFF_SEED must be a whole number")
}

func TestPropertiesThatWouldCheckNothingFail(t *testing.T) {
	for solvers, message := range map[string]string{"none": "no solver was given", "too long": "s takes no game of 1 to 90 dice"} {
		t.Run(solvers, func(t *testing.T) { assert.Contains(t, newInner(t, solvers).fails(properties...), message) })
	}
}

func TestTheReplayOfAPropertyFailsEvenIfItNeedsTheCallsOfAnEarlierOne(t *testing.T) {
	in := newInner(t, "after 550 calls")
	output := in.fails(properties...)
	assert.Contains(t, output, "--- PASS: TestInnerProperties/s/AgreesWithTheArbiter")
	assert.Contains(t, output, "depends on earlier calls")
	replay := in.takeReplay(output)
	assert.Contains(t, in.fails(replay...), "answered 0")
}

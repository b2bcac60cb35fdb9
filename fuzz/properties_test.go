package fuzz_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/text"
)

var seed = flag.Int64("seed", 17825, "seed of the gopter properties")

// A property is something that holds of a right solver on every game of some lengths.
type property struct {
	name              string
	shortest, longest int
	runs              int
	holds             func(s harness.Solver, dice []int) error
	catches           string // a fault that breaks it
}

var properties = []property{
	{"AgreesOnShortGames", 1, 9, 200, agrees, "no-shortcut-10"},
	{"AgreesOnTenDice", 10, 10, 80, agrees, "routes-never-meet"},
	{"AgreesOnLongerGames", 11, 16, 12, agrees, "three-pieces"},
	{"AgreesOnTheLongestGames", 17, 60, 12, agrees, "finished-piece-passes"},
	{"OneMoreDieAddsNothingToForty", 2, 9, 100, oneMoreDieAddsNothingToForty, "finish-scores-42"},
	{"TooManyPipsCannotBePlayed", 30, 50, 8, tooManyPipsCannotBePlayed, "finished-piece-passes"},
	{"NoPositionMidGameBeatsTheAnswer", 4, 9, 100, noPositionMidGameBeatsTheAnswer, "pieces-block-passing"},
}

func agrees(s harness.Solver, dice []int) error {
	if r := s.Run(dice); r.Failed() {
		return errors.New(r.String())
	}
	return nil
}

// Until all four pieces can have finished, the leading one can always move, and no square scores more than 40.
func oneMoreDieAddsNothingToForty(s harness.Solver, dice []int) error {
	before, after := s.Run(dice[:len(dice)-1]), s.Run(dice)
	if added := after.Answer - before.Answer; added < 0 || added > 40 {
		return fmt.Errorf("the last die takes the answer from %d to %d", before.Answer, after.Answer)
	}
	return errors.Join(before.Err, after.Err)
}

// A piece has finished after 25 pips at most: 20 to reach 40, and one more die.
func tooManyPipsCannotBePlayed(s harness.Solver, dice []int) error {
	pips := 0
	for _, die := range dice {
		pips += die
	}
	r := s.Run(dice)
	if pips > 4*25 && r.Answer != 0 {
		return fmt.Errorf("it scores %d with %d pips", r.Answer, pips)
	}
	return r.Err
}

// Random legal moves lead to a position, from which the rest is played as well as can be.
func noPositionMidGameBeatsTheAnswer(s harness.Solver, dice []int) error {
	r, random := s.Run(dice), gen.Seeded(uint64(solvertest.Scramble(dice, int(*seed))))
	for range 4 {
		var play game.Play
		p := game.True.Opening()
		for _, die := range dice[:2+random.IntN(len(dice)-2)] {
			moves := game.True.Moves(p, die)
			m := moves[random.IntN(len(moves))]
			play, p = append(play, m), p.After(m)
		}
		if reached := play.Score() + game.True.BestFrom(p, dice[len(play):]); reached > r.Answer {
			return errors.Join(r.Err, fmt.Errorf("it answers %d, but %d moves to %v lead to %d", r.Answer, len(play), p[:4], reached))
		}
	}
	return nil
}

// check gives each property a generator of its own and one worker, so that a
// seed means the same games whichever tests are run.
func (p property) check(s harness.Solver, seed int64) *gopter.TestResult {
	parameters := gopter.DefaultTestParametersWithSeed(seed)
	parameters.MinSuccessfulTests = p.runs
	return prop.ForAll(func(dice []int) string {
		if err := p.holds(s, slices.Clone(dice)); err != nil {
			return err.Error()
		}
		return ""
	}, fuzz.Dice(p.shortest, p.longest)).Check(parameters)
}

func TestProperties(t *testing.T) {
	for _, p := range properties {
		t.Run(p.name, func(t *testing.T) {
			for _, s := range taking(t, p.shortest) {
				if result := p.check(s, *seed); !result.Passed() {
					t.Error(describe(t, s, result))
				}
			}
		})
	}
}

// describe words the one failure that gopter has shrunk, with its diagnosis.
func describe(t *testing.T, s harness.Solver, result *gopter.TestResult) string {
	t.Helper()
	dice := result.Args[0].Arg.([]int)
	s.Replay = func([]int) string {
		command := fmt.Sprintf("go test ./fuzz -run %s -seed %d -impl %s", t.Name(), *seed, s.Name)
		if plant := os.Getenv(plantVariable); plant != "" {
			return text.WithVariables([]string{plantVariable + "=" + plant}, command)
		}
		return command
	}
	falsified := fmt.Sprintf("%v falsifies it: %s\n", dice, strings.Join(result.Labels, "; "))
	if r := s.Run(dice); r.Failed() {
		search := harness.Search{Solver: s, Diagnose: true}
		return falsified + search.Explain(t.Context(), r).Error()
	}
	return falsified + "to reproduce: " + s.Replay(dice)
}

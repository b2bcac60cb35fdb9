package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func TestARareFaultIsFoundAndNamed(t *testing.T) {
	failure := failureOf(t, test(t, planted(t, "finished-piece-passes")))
	assert.Regexp(t, `^solve\(\[5 5 1 1 1 1 1 4 4 3\]\) answered 192, want 191\n(?s:.*)\(finished-piece-passes: `, failure.Error())
	assert.Equal(t, []string{"finished-piece-passes"}, failure.Faults)
	assert.Equal(t, "5 5 1 1 1 1 1 4 4 3", diceOf(t, failure))
}

// explained returns what a search makes of a solver's first failure among some games.
func explained(t *testing.T, s engine.Solver, games ...[]int) *engine.Failure {
	t.Helper()
	search := engine.Search{Solver: s, Shrink: true, Diagnose: true}
	results := search.Find(t.Context(), games)
	failure := explainHere(t.Context(), &search, results[len(results)-1])
	require.NotNil(t, failure)
	return failure
}

// tenDiceOnly pads a shorter game with 1s, as an array of ten would with what it held.
func tenDiceOnly(solve func([]int) int) engine.Solver {
	s := solverOf(func(dice []int) int {
		return solve(append(dice, slices.Repeat([]int{1}, game.InputDice-len(dice))...))
	})
	s.MinDice, s.MaxDice = 0, game.InputDice
	return s
}

func TestADiagnosisPredictsTheOutputOnTheDiceShown(t *testing.T) {
	faulty := planted(t, "finished-piece-passes")
	failure := explained(t, tenDiceOnly(faulty), []int{5, 5, 1, 1, 1, 1, 1, 4, 4, 3})
	assert.Equal(t, []string{"finished-piece-passes"}, failure.Faults)
	assert.Equal(t, faulty(failure.Result.Dice), failure.Result.Answer)
}

func TestADiagnosisOfTenDiceIsNotPutAboveAFailureOfAnotherCause(t *testing.T) {
	failure := explained(t, tenDiceOnly(planted(t, "finished-piece-passes")), []int{1})
	assert.Equal(t, "s([1]) answered 133, want 2", failure.Result.String())
	assert.Empty(t, failure.Faults)
	assert.NotContains(t, failure.Error(), "finished")
	assert.Contains(t, failure.Error(), "A best play, scoring 2")
}

func TestAFailureOfAnotherLengthGetsTheDiagnosisThatPredictsIt(t *testing.T) {
	solvertest.SkipUnderRace(t)
	failure := explained(t, solverOf(planted(t, "no-shortcut-10")), []int{5, 2, 2})
	assert.Equal(t, []string{"no-shortcut-10"}, failure.Faults)
	assert.Equal(t, []int{5, 1}, failure.Result.Dice)
}

func TestLostPlaysAreSaidToBeLostWithWhatABoundMustAllow(t *testing.T) {
	solvertest.SkipUnderRace(t)
	failure := failureOf(t, test(t, solvertest.PointsADie(6).With("first piece", 33).Solve))
	assert.Empty(t, failure.Faults)
	best := game.True.BestPlay(failure.Result.Dice)
	assert.Contains(t, failure.Error(), "better plays are being lost")
	assert.Contains(t, failure.Error(), fmt.Sprintf(", %d with 6, ", best.EarnedByLast(6)))
	assert.Greater(t, best.EarnedByLast(6), 6*33)
	assert.Contains(t, failure.Error(), best.Table())
}

// cutShortMemo has a sound bound and a right key. But it remembers a state's worth
// even if the bound has left out some plays, which a higher sum would have needed.
func cutShortMemo(dice []int) int {
	type state struct {
		turn   int
		pieces [4]game.Square
	}
	const lost = -1000
	known, best := map[state]int{}, 0
	var worth func(s state, sum int) int
	worth = func(s state, sum int) int {
		left := len(dice) - s.turn
		if left == 0 {
			best = max(best, sum)
			return 0
		}
		if sum+40*left <= best {
			return lost
		}
		slices.Sort(s.pieces[:])
		if most, isKnown := known[s]; isKnown {
			best = max(best, sum+most)
			return most
		}
		most := lost
		for i, from := range s.pieces {
			to := game.True.Destination(from, dice[s.turn])
			if to == game.Nowhere || (to != game.Finish && slices.Contains(s.pieces[:], to)) {
				continue
			}
			next := state{s.turn + 1, s.pieces}
			next.pieces[i] = to
			most = max(most, to.Number()+worth(next, sum+to.Number()))
		}
		known[s] = most
		return most
	}
	return worth(state{}, 0)
}

func TestTheHintNamesAMemoOfResultsThatABoundCutShort(t *testing.T) {
	solvertest.SkipUnderRace(t)
	failure := failureOf(t, test(t, cutShortMemo))
	assert.Empty(t, failure.Faults)
	assert.Contains(t, failure.Error(), "a memo that stores results which a bound has cut short")
}

func TestAnswersThatRunHighAreNotSaidToLosePlays(t *testing.T) {
	failure := failureOf(t, test(t, wrongOn([]int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2}, right)))
	assert.Contains(t, failure.Error(), "its answers run high")
	assert.NotContains(t, failure.Error(), "lost")
}

func TestAnUnexplainedSolverOfAnyLengthIsShrunkToFewerDice(t *testing.T) {
	endsInThrees := func(dice []int) int {
		if n := len(dice); n > 1 && dice[n-1] == 3 && dice[n-2] == 3 {
			return right(dice) + 100
		}
		return right(dice)
	}
	failure := explained(t, solverOf(endsInThrees), []int{1, 2, 3, 4, 5, 1, 2, 3, 3, 3})
	assert.Equal(t, []int{3, 3}, failure.Result.Dice)
}

func TestStateThatIsNeverResetHidesNoWrongRule(t *testing.T) {
	solvertest.SkipUnderRace(t)
	solve, best := planted(t, "one-piece"), 0
	failure := failureOf(t, test(t, func(dice []int) int {
		best = max(best, solve(dice))
		return best
	}))
	assert.Equal(t, []string{"one-piece"}, failure.Faults)
	assert.Equal(t, solve(failure.Result.Dice), failure.Result.Answer)
}

func TestACommonFaultIsNamedWithoutTheWholeSuite(t *testing.T) {
	solvertest.SkipUnderRace(t)
	solve, calls := planted(t, "score-38-as-36"), 0
	failure := failureOf(t, test(t, func(dice []int) int {
		calls++
		return solve(dice)
	}))
	assert.Equal(t, []string{"score-38-as-36"}, failure.Faults)
	assert.Less(t, calls, len(suite.Games())/2)
}

package diagnose_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

func asking(answer func([]int) int, runs *int) diagnose.Ask {
	return func(games [][]int) (outputs []diagnose.Observation) {
		for _, dice := range games {
			*runs++
			outputs = append(outputs, diagnose.Observation{Dice: dice, Got: answer(dice)})
		}
		return outputs
	}
}

// untilWrong runs the suite as far as the first wrong answer, if there is one.
func untilWrong(answer func([]int) int) (seen []diagnose.Observation) {
	for _, c := range suite.Cases() {
		seen = append(seen, diagnose.Observation{Dice: c.Dice, Got: answer(c.Dice)})
		if answer(c.Dice) != c.Want {
			return seen
		}
	}
	return nil
}

func explain(t *testing.T, answer func([]int) int) diagnose.Findings {
	t.Helper()
	seen, runs := untilWrong(answer), 0
	if seen == nil {
		return diagnose.Findings{}
	}
	found := diagnose.Explain(t.Context(), seen, asking(answer, &runs), diagnose.Options{Jobs: 2})
	assert.LessOrEqual(t, runs, diagnose.MaxRuns)
	return found
}

func planted(t *testing.T, ids ...string) func([]int) int {
	t.Helper()
	return faults.Game(solvertest.Faults(t, ids...)...).Answer
}

func TestTwoFaultsAreNamed(t *testing.T) {
	d := explain(t, planted(t, "thirties-collide", "score-38-as-36")).Diagnosis
	assert.Equal(t, "[thirties-collide + score-38-as-36]", fmt.Sprint(d.Explanations))
}

func TestTheCommonestFaultTakesFewRuns(t *testing.T) {
	d := explain(t, planted(t, "finished-piece-passes")).Diagnosis
	assert.LessOrEqual(t, d.Outputs, 47)
	assert.Equal(t, diagnose.Observation{Dice: []int{5, 5, 1, 1, 1, 1, 1, 4, 4, 3}, Got: 192}, d.Simplest)
}

func TestAFaultThatFailsItsPredictionsIsNotNamed(t *testing.T) {
	solvertest.SkipUnderRace(t)
	faulty, first := planted(t, "thirties-collide"), suite.Inputs()[:suite.NamedTier]
	found := explain(t, func(dice []int) int {
		if slices.Contains(first, game.InputOf(dice)) {
			return faulty(dice)
		}
		return game.True.Answer(dice)
	})
	assert.Nil(t, found.Diagnosis)
	assert.Nil(t, found.Hints.Guess)
}

func TestAProgramThatAlwaysPrintsZeroIsNotBlamedOnItsBoard(t *testing.T) {
	found := explain(t, func([]int) int { return 0 })
	assert.Nil(t, found.Diagnosis)
	assert.Equal(t, []string{"Hint: it prints the same number for every input."}, lang.All(found.Hints.Sentences(), lang.English))
}

func TestMovesAreSuspectedOnlyOnSeveralFailures(t *testing.T) {
	refused := game.MoveInContext{From: game.At("10"), Die: 4, Other: game.Nowhere}
	seen := make([]diagnose.Observation, 200)
	for i, c := range suite.Cases()[:len(seen)] {
		seen[i] = (diagnose.Observation{Dice: c.Dice, Got: c.Want})
		if slices.Contains(game.Needs(game.InputOf(c.Dice)), refused) {
			seen[i].Got--
		}
	}
	assert.Equal(t, []game.MoveInContext{refused}, diagnose.HintsFrom(seen).Moves)
	assert.Equal(t, &diagnose.Hints{Low: 1}, diagnose.HintsFrom([]diagnose.Observation{{Dice: seen[0].Dice, Got: 1}, {Dice: seen[1].Dice, Got: 133}}))
}

func TestTheHintForABoundHasEveryNumberOfDiceLeft(t *testing.T) {
	// The best play is 10, inner 25, 40, and another scores 10, inner 25, 6.
	dice := []int{5, 4, 3}
	hints := diagnose.HintsFrom([]diagnose.Observation{{Dice: dice, Got: 41}})
	hints.About(dice)
	hint := hints.Sentences()[2]
	assert.Equal(t, "Hint: a bound must allow what the best play below still earns: 40 with 1 die left, 65 with 2, 75 with 3.", hint.String())
	assert.Contains(t, hint.In(lang.Korean), "1개 남았을 때 40점, 2개일 때 65점, 3개일 때 75점")
}

func TestWithoutTimeThereIsNoDiagnosis(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	answer := planted(t, "no-collisions")
	found := diagnose.Explain(ctx, untilWrong(answer), asking(answer, new(int)), diagnose.Options{Jobs: 1})
	assert.Nil(t, found.Diagnosis)
	assert.True(t, found.OutOfTime)
}

package measure_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/impls/memo"
	"github.com/yutdiff/yutdiff/internal/engine"
)

const turn = 3 * time.Millisecond

func measured(t *testing.T, solve func([]int) (int, error)) measure.Series {
	t.Helper()
	contender := measure.Solver(engine.Solver{Name: "s", Solve: solve}, 1, turn)
	var progress []int
	series, err := measure.Rounds(t.Context(), []measure.Contender{contender}, 6, func(done int) { progress = append(progress, done) })
	require.NoError(t, err)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6}, progress)
	return series[0]
}

func TestASolverFillsEachTurnWithGamesThatItHasNotSeen(t *testing.T) {
	var games []string
	series := measured(t, func(dice []int) (int, error) {
		games = append(games, fmt.Sprint(dice))
		return memo.Solve(dice)
	})
	require.Equal(t, verdict.AC, series.Verdict)
	require.Len(t, series.Samples, 6)
	timed := 0
	for _, sample := range series.Samples {
		assert.GreaterOrEqual(t, sample.Elapsed, turn)
		timed += sample.Games
	}
	distinct := map[string]bool{}
	for _, dice := range games[len(games)-timed:] {
		distinct[dice] = true
	}
	assert.Len(t, distinct, timed)
}

func TestASlowSolverIsGivenNoMoreGamesThanFillItsTurn(t *testing.T) {
	// A sleep is never short, so a busy machine can only lower the count.
	const delay = turn / 3
	series := measured(t, func(dice []int) (int, error) {
		time.Sleep(delay)
		return memo.Solve(dice)
	})
	for _, sample := range series.Samples {
		assert.LessOrEqual(t, sample.Games, 3)
	}
}

func TestATimedAnswerThatIsWrongIsTheVerdict(t *testing.T) {
	overflows := func(dice []int) (int, error) {
		answer, err := memo.Solve(dice)
		return answer % 256, err
	}
	series := measured(t, overflows)
	assert.Equal(t, verdict.WA, series.Verdict)
	assert.ErrorAs(t, series.Failure, new(*engine.Failure))
}

func TestACacheOfAnswersGetsNoHit(t *testing.T) {
	known, hits := map[[10]int]int{}, 0
	series := measured(t, func(dice []int) (int, error) {
		key := [10]int(dice)
		if known[key] != 0 {
			hits++
			return known[key], nil
		}
		answer, err := memo.Solve(dice)
		known[key] = answer
		return answer, err
	})
	assert.Equal(t, verdict.AC, series.Verdict)
	assert.NotEmpty(t, series.Samples)
	assert.Zero(t, hits)
}

func TestTroubleThatIsNoContendersFaultEndsTheRounds(t *testing.T) {
	trouble := errors.New("the disk is full")
	for _, c := range []measure.Contender{
		{Check: func(context.Context) error { return trouble }},
		{Measure: func(context.Context) (measure.Sample, error) { return measure.Sample{}, trouble }},
	} {
		_, err := measure.Rounds(t.Context(), []measure.Contender{c}, 6, func(int) {})
		require.ErrorIs(t, err, trouble)
	}
}

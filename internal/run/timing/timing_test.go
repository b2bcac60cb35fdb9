package timing_test

import (
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/history"
	"github.com/yutdiff/yutdiff/internal/run/timing"
)

func TestNoGameComesTwice(t *testing.T) {
	games := timing.Unrepeated(3)
	inputs := game.InputsOf(slices.Concat(games(1), games(100_000)))
	slices.Sort(inputs)
	assert.Len(t, slices.Compact(inputs), 100_001)
}

// A gate is a Clock that knows only whether it runs.
type gate struct{ isOpen bool }

func (g *gate) StartTimer() { g.isOpen = true }
func (g *gate) StopTimer()  { g.isOpen = false }

func TestEveryCallIsTimedAndJudged(t *testing.T) {
	const wrongCall = 5000 // in the second batch
	var clock gate
	calls := 0
	timer := timing.Timer{Games: timing.Unrepeated(0), History: new(history.History), Solver: engine.Solver{Solve: func(dice []int) (int, error) {
		calls++
		if calls == wrongCall || !clock.isOpen {
			return 0, nil
		}
		return game.True.Answer(dice), nil
	}}}
	var failure *engine.Failure
	require.ErrorAs(t, timer.Time(t.Context(), 6000, &clock), &failure)
	assert.Equal(t, timing.Unrepeated(0)(wrongCall)[wrongCall-1], failure.Result.Dice)
	assert.Equal(t, wrongCall-1, timer.History.Calls())
	assert.False(t, clock.isOpen)
}

func TestOnlyTheSolversCallsBearItsLabel(t *testing.T) {
	const label = `"solver":"mine"`
	profile := func() string {
		var text strings.Builder
		assert.NoError(t, pprof.Lookup("goroutine").WriteTo(&text, 1))
		return text.String()
	}
	var during string
	timer := timing.Timer{Games: timing.Unrepeated(0), Solver: engine.Solver{Name: "mine", Solve: func(dice []int) (int, error) {
		during = profile()
		return game.True.Answer(dice), nil
	}}}
	require.NoError(t, timer.Time(t.Context(), 1, new(gate)))
	assert.Contains(t, during, label)
	assert.Eventually(t, func() bool { return !strings.Contains(profile(), label) }, time.Minute, time.Millisecond)
}

package engine_test

import (
	"cmp"
	"context"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/run/history"
)

// These tests stand in for the fresh process, to choose what it does and how long it takes.

// A maker gives the solver of a new process.
type maker func() call.Func

func originOf(newSolver maker) fresh.Origin {
	command := func(games [][]int) string { return cmp.Or(cases.FormatSequence(games), "the whole run") }
	return fresh.Origin{Command: command, FirstCommand: func() string { return "again" }, Run: func(_ context.Context, games [][]int) *fresh.Ending {
		solve := newSolver()
		var last fresh.Ending
		for i, dice := range games {
			last = fresh.Ending{Calls: i + 1, Dice: dice}
			last.Reply.Answer, last.Reply.Err = solve(dice)
			if !last.Reply.IsRight(game.True.Answer(dice)) {
				break
			}
		}
		return &last
	}}
}

// wrongIf makes solvers that answer 0 where isWrong says, given the games so far.
func wrongIf(isWrong func(games [][]int) bool) maker {
	return func() call.Func {
		var games [][]int
		return func(dice []int) (int, error) {
			games = append(games, dice)
			if isWrong(games) {
				return 0, nil
			}
			return game.True.Answer(dice), nil
		}
	}
}

var neverWrong = wrongIf(func([][]int) bool { return false })

// explain explains an answer of 0 to the game [1], by a solver that is right from then on.
func explain(t *testing.T, origin fresh.Origin, seen engine.Sighting) *engine.Failure {
	t.Helper()
	search := engine.Search{Solver: engine.Solver{Name: "s", Solve: neverWrong()}}
	seen.Result = search.Solver.Judge([]int{1}, call.Reply{Err: seen.Result.Err})
	return search.Explain(t.Context(), seen, origin)
}

func failingWith(err error) maker {
	return func() call.Func { return func([]int) (int, error) { return 0, err } }
}

func TestAFailureIsTriedInAsManyProcessesAsIsQuick(t *testing.T) {
	for name, tc := range map[string]struct {
		err       error
		each      time.Duration
		processes int
	}{
		"quick":      {nil, time.Millisecond, 5},
		"slow":       {nil, time.Second, 2},
		"a time-out": {engine.ErrTimeout, time.Millisecond, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				processes := 0
				origin := originOf(func() call.Func {
					processes++
					time.Sleep(tc.each)
					return failingWith(tc.err)()
				})
				assert.Equal(t, engine.Confirmed, explain(t, origin, engine.Sighting{Result: engine.Result{Err: tc.err}}).Trace.Standing)
				assert.Equal(t, tc.processes, processes)
			})
		})
	}
}

func TestAnEarlierGameThatFailsByItselfIsTheFailure(t *testing.T) {
	origin := originOf(wrongIf(func(games [][]int) bool {
		sequence := cases.FormatSequence(games)
		return sequence == "2" || strings.HasSuffix(sequence, "2 / 1")
	}))
	failure := explain(t, origin, engine.Sighting{Past: history.Of([][]int{{3}, {2}})})
	assert.Equal(t, "2", failure.Command)
}

func TestCallsThatAreNoLongerKnownAreStoodInFor(t *testing.T) {
	origin := originOf(wrongIf(func(games [][]int) bool { return len(games) == 5001 }))
	failure := explain(t, origin, engine.Sighting{Past: history.Past{Games: [][]int{{2}}, Calls: 5000}})
	assert.Equal(t, "1 x5001", failure.Command)
	assert.Contains(t, failure.Error(), "Only the number of games matters")
}

func TestOnlyTheSameGamesWithAnotherResultAreFlaky(t *testing.T) {
	again := originOf(neverWrong)
	again.Rerun = func(context.Context) *fresh.Ending { return &fresh.Ending{Calls: 2_000_001, Dice: []int{1}} }
	unreachable := originOf(neverWrong)
	unreachable.Run = func(context.Context, [][]int) *fresh.Ending { return nil }
	farBack := engine.Sighting{Past: history.Past{Calls: 2_000_000}}

	for says, tc := range map[string]struct {
		origin fresh.Origin
		seen   engine.Sighting
	}{
		"is flaky: first answered 0, then answered 2":          {originOf(neverWrong), engine.Sighting{}},
		"Calls overlapped":                                     {originOf(neverWrong), engine.Sighting{Jobs: 2}},
		"the run that found it, which fails on call 2,000,001": {again, farBack},
		"It is unconfirmed, and may pass":                      {originOf(neverWrong), farBack},
		"no fresh process came to the solver":                  {unreachable, engine.Sighting{}},
	} {
		report := explain(t, tc.origin, tc.seen).Error()
		assert.Contains(t, report, says)
		assert.Equal(t, strings.Contains(says, "flaky"), strings.Contains(report, "flaky"), report)
	}
}

func TestGamesThatNoCommandCanHoldGiveWayToTheWholeRun(t *testing.T) {
	earlier := gen.Games(gen.Uniform, 1, 60, 5)
	origin := originOf(wrongIf(func(games [][]int) bool { return len(games) == 61 && reflect.DeepEqual(games[:60], earlier) }))
	failure := explain(t, origin, engine.Sighting{Past: history.Of(earlier)})
	assert.Equal(t, "again", failure.Command)
	assert.Equal(t, earlier, failure.Earlier)
}

func TestEndlessRecursionIsAStackOverflowThoughItTimedOutAtFirst(t *testing.T) {
	origin := originOf(failingWith(call.DeathWith("fatal error: stack overflow")))
	failure := explain(t, origin, engine.Sighting{Result: engine.Result{Err: &call.Overrun{}}})
	assert.Equal(t, "s([1]) failed: it ended the process with a stack overflow, want 2", failure.Result.String())
}

package engine_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// These tests stand in for the fresh process, to choose what it does and how long it takes.

// explainFrom explains the failure of a solver that always gives one reply to the game [1].
func explainFrom(t *testing.T, origin fresh.Origin, reply call.Reply) *engine.Failure {
	t.Helper()
	search := engine.Search{Solver: engine.Solver{Name: "s", Solve: func([]int) (int, error) { return reply.Answer, reply.Err }}}
	return search.Explain(fresh.NewContext(t.Context(), origin), search.Solver.Run([]int{1}))
}

func TestAFailureIsTriedInAsManyProcessesAsIsQuick(t *testing.T) {
	for _, tc := range []struct {
		name      string
		reply     call.Reply
		each      time.Duration
		processes int
	}{
		{"quick", call.Reply{}, time.Millisecond, 5},
		{"a tenth of a second for two", call.Reply{}, 50 * time.Millisecond, 3},
		{"slow", call.Reply{}, time.Second, 2},
		{"a time-out", call.Reply{Err: engine.ErrTimeout}, time.Millisecond, 1},
	} {
		t.Run(tc.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				processes := 0
				origin := fresh.Origin{Run: func(context.Context, [][]int) []call.Reply {
					processes++
					time.Sleep(tc.each)
					return []call.Reply{tc.reply}
				}}
				require.NotNil(t, explainFrom(t, origin, tc.reply))
				assert.Equal(t, tc.processes, processes)
			})
		})
	}
}

// processOf returns an Origin.Run whose solver is wrong on the games that isWrong picks, given the game before.
func processOf(isWrong func(before, die int) bool) func(context.Context, [][]int) []call.Reply {
	return func(_ context.Context, games [][]int) (replies []call.Reply) {
		before := 0
		for _, dice := range games {
			reply := call.Reply{Answer: right(dice)}
			if isWrong(before, dice[0]) {
				reply.Answer = 0
			}
			replies = append(replies, reply)
			before = dice[0]
		}
		return replies
	}
}

func TestAnEarlierGameIsKeptIfTheNextWouldFailWithoutIt(t *testing.T) {
	origin := fresh.Origin{Earlier: [][]int{{3}, {2}}, Run: processOf(func(before, die int) bool {
		return (die == 2 && before != 3) || (die == 1 && before == 2)
	})}
	assert.Equal(t, [][]int{{3}, {2}}, explainFrom(t, origin, call.Reply{}).Earlier)
}

func TestASolverThatFailsInOneProcessOfTwoIsNotItsOwnNamesake(t *testing.T) {
	origin := fresh.Origin{
		Run:       processOf(func(int, int) bool { return false }),
		Namesakes: func(context.Context, []int) []call.Reply { return []call.Reply{{Answer: 0}} },
	}
	assert.Equal(t, engine.Flaky, explainFrom(t, origin, call.Reply{}).Result.Outcome)
}

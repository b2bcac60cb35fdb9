package call_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/run/call"
)

var threeGames = [][]int{{1}, {2}, {3}}

// onATwo answers its first die, but does something else first if that is a 2.
func onATwo(misbehave func()) call.Func {
	return func(dice []int) (int, error) {
		if dice[0] == 2 {
			misbehave()
		}
		return dice[0], nil
	}
}

func TestASolverCannotChangeTheCallersDice(t *testing.T) {
	games := [][]int{{1}, {2}}
	replies := call.Each(t.Context(), func(dice []int) (int, error) {
		first := dice[0]
		clear(dice[:cap(dice)])
		return first, nil
	}, 0, games)
	assert.Equal(t, [][]int{{1}, {2}}, games)
	assert.Equal(t, 2, replies[1].Answer)
}

func TestTheCallsGoOnAfterAPanic(t *testing.T) {
	replies := call.Each(t.Context(), onATwo(func() { panic("boom") }), 0, threeGames)
	require.Len(t, replies, 3)
	assert.ErrorAs(t, replies[1].Err, new(*call.Panic))
	assert.True(t, replies[2].IsRight(3))
}

func TestTheCallsEndWithOneThatExitsItsGoroutine(t *testing.T) {
	replies := call.Each(t.Context(), onATwo(runtime.Goexit), 0, threeGames)
	require.Len(t, replies, 2)
	assert.ErrorAs(t, replies[1].Err, new(*call.Exit))
}

func waitInVain(t *testing.T) { <-t.Context().Done() }

func TestAHangEndsTheCallsAndShowsWhereItIs(t *testing.T) {
	replies := call.Each(t.Context(), onATwo(func() { waitInVain(t) }), 300*time.Millisecond, threeGames)
	require.Len(t, replies, 2)
	var overrun *call.Overrun
	require.ErrorAs(t, replies[1].Err, &overrun)
	assert.Contains(t, overrun.Stack, "waitInVain")
	assert.NotContains(t, overrun.Stack, "callFrom")
}

func TestAnImpatientCallerGetsTheRepliesSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	replies := call.Impatiently(ctx, onATwo(func() { cancel(); waitInVain(t) }), -1, threeGames)
	assert.Len(t, replies, 1)
}

func TestUntilWrongMakesNoCallAfterAFailure(t *testing.T) {
	assert.Len(t, call.UntilWrong(t.Context(), onATwo(func() {}), 0, threeGames, []int{1, 0, 3}), 2)
}

func TestAnErrorIsNeverRight(t *testing.T) {
	assert.False(t, call.Reply{Answer: 2, Err: io.EOF}.IsRight(2))
}

func TestAReplyCrossesToAnotherProcessWithItsKindOfError(t *testing.T) {
	for _, err := range []error{&call.Panic{Value: "boom"}, &call.Overrun{Limit: time.Second}, fmt.Errorf("mine: %w", call.ErrTimeout), io.EOF} {
		encoded, marshalErr := json.Marshal(call.Reply{Err: err})
		require.NoError(t, marshalErr)
		var reply call.Reply
		require.NoError(t, json.Unmarshal(encoded, &reply))
		assert.EqualError(t, reply.Err, err.Error())
		assert.Equal(t, errors.Is(err, call.ErrTimeout), errors.Is(reply.Err, call.ErrTimeout))
	}
}

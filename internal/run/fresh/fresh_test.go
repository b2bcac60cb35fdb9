package fresh_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// originOf serves a solver if this process is a child, and otherwise returns its origin.
func originOf(t *testing.T, solve call.Func) fresh.Origin {
	t.Helper()
	site := fresh.Site{Test: t.Name(), Solver: "s"}
	if fresh.IsChild() {
		site.Serve(solve, 0, nil)
		t.SkipNow()
	}
	return site.Origin()
}

func TestAChildStartsAfreshAndStopsAtTheFirstFailure(t *testing.T) {
	calls := 0
	origin := originOf(t, func(dice []int) (int, error) {
		fmt.Print("a line that does not end")
		calls++
		return 2*dice[0] + calls/3, nil
	})
	calls = 100
	ending := origin.Run(t.Context(), [][]int{{1}, {1}, {2}, {3}})
	require.NotNil(t, ending)
	assert.Equal(t, []int{3, 2, 5}, []int{ending.Calls, ending.Dice[0], ending.Reply.Answer})
}

func TestACallThatEndsTheChildIsNamedAndLeavesNoFile(t *testing.T) {
	origin := originOf(t, func(dice []int) (int, error) {
		if dice[0] == 2 {
			log.Fatal("last words in ", t.TempDir())
		}
		return 2, nil
	})
	ending := origin.Run(t.Context(), [][]int{{1}, {2}})
	require.NotNil(t, ending)
	var death *call.Death
	require.ErrorAs(t, ending.Reply.Err, &death)
	assert.Equal(t, []int{2}, ending.Dice)
	_, folder, said := strings.Cut(death.LastWords, "last words in ")
	require.True(t, said)
	assert.NoDirExists(t, folder)
}

func TestAChildComesOnlyToItsOwnSubtest(t *testing.T) {
	for name, answer := range map[string]int{"a b": 7, "a b/c": 8, "(.*)": 9} {
		t.Run(name, func(t *testing.T) {
			ending := originOf(t, func([]int) (int, error) { return answer, nil }).Run(t.Context(), [][]int{{1}})
			require.NotNil(t, ending)
			assert.Equal(t, answer, ending.Reply.Answer)
		})
	}
}

package engine_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

func TestTheFailureComesOutEvenIfDiagnosisFails(t *testing.T) {
	engine.BreakDiagnosis(t)
	search := engine.Search{Solver: engine.Solver{Name: "s", Solve: func([]int) (int, error) { return 7, nil }}, Diagnose: true}
	failure := search.Explain(t.Context(), engine.Sighting{Result: search.Solver.Run([]int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2})}, fresh.Origin{})
	assert.Equal(t, "s([1 2 3 4 1 2 3 4 1 2]) answered 7, want 190", failure.Result.String())
	assert.Contains(t, failure.Error(), "a bug in diagnosis")
}

func TestAnExplanationEndsBeforeTheDeadlineOfGoTest(t *testing.T) {
	const s = time.Second
	for name, tc := range map[string]struct {
		call, left time.Duration
		isCutShort bool
	}{
		"time for some calls":   {1 * s, 7 * s, true},
		"time for one call":     {8 * s, 9 * s, true},
		"time for no call":      {8 * s, 7 * s, true},
		"time for all it needs": {time.Millisecond, 30 * s, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				slow := solverOf(func([]int) int {
					time.Sleep(tc.call)
					return 7
				})
				failed := slow.Run([]int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2})
				search := &engine.Search{Solver: slow, Shrink: true, Deadline: time.Now().Add(tc.left)}
				failure := explainHere(t.Context(), search, failed)
				assert.Positive(t, time.Until(search.Deadline))
				assert.Equal(t, engine.Wrong, failure.Result.Outcome)
				assert.Equal(t, tc.isCutShort, failure.Trace.IsCutShort)
			})
		})
	}
}

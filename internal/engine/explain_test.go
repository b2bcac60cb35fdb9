package engine_test

import (
	"testing"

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

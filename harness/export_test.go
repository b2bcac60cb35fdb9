package harness

import (
	"context"
	"testing"

	"github.com/yutdiff/yutdiff/internal/diagnose"
)

// BreakDiagnosis makes every diagnosis panic, until the test ends.
func BreakDiagnosis(t *testing.T) {
	t.Helper()
	t.Cleanup(func() { explainOutputs = diagnose.Explain })
	explainOutputs = func(context.Context, []diagnose.Observation, diagnose.Ask, diagnose.Options) diagnose.Findings {
		panic("a bug in diagnosis")
	}
}

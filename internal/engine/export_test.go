package engine

import (
	"context"
	"testing"
	"time"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/game"
)

// BreakDiagnosis makes every diagnosis panic, until the test ends.
func BreakDiagnosis(t *testing.T) {
	t.Helper()
	t.Cleanup(func() { explainOutputs = diagnose.Explain })
	explainOutputs = func(context.Context, []diagnose.Observation, diagnose.Ask, diagnose.Options) diagnose.Findings {
		panic("a bug in diagnosis")
	}
}

// CheckDeadline is what a sweep says after some calls.
func CheckDeadline(deadline time.Time, inSweep time.Duration, calls, left int) error {
	return pace{all: stint{calls, inSweep}, spent: inSweep}.checkDeadline(deadline, game.Shard{Index: 1, Count: 1}, left)
}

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

// CheckTestDeadline is what a sweep says after some calls, when its
// process has run for a time. It needs the fake clock of testing/synctest.
func CheckTestDeadline(limit, inProcess, inSweep time.Duration, calls, left int) error {
	defer func(began time.Time) { processBegan = began }(processBegan)
	processBegan = time.Now().Add(-inProcess)
	p := pace{began: time.Now().Add(-inSweep), all: stint{calls, inSweep}, testLimit: limit}
	return p.checkTestDeadline(game.Shard{Index: 1, Count: 1}, left)
}

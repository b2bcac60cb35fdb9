//go:build unix

package saboteur

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

var seeds = flag.String("seeds", "1-6", "the seeds to try, such as 7,100-200")

func TestVerdictsHoldAgainstTheSaboteur(t *testing.T) { trySeeds(t, *seeds) }

func TestADoubtIsAllowedOnlyLateInASample(t *testing.T) {
	late := scenario{Plan: Plan{Deed: Hang, When: OnCall, Call: 50_000}, stage: stage{form: runPerBatch}}
	early := late
	early.Call = batchInputs
	doubt := outcome{report: "It is unconfirmed, and\nmay pass."}
	assert.NoError(t, blamesChanceOnlyIfTrue(late, doubt))
	assert.Error(t, blamesChanceOnlyIfTrue(early, doubt))
	assert.Error(t, blamesChanceOnlyIfTrue(late, outcome{report: "The same games gave different results, so the command below may pass."}))
}

func trySeeds(t *testing.T, list string) {
	t.Helper()
	th := newTheatre(t)
	for _, seed := range solvertest.Seeds(t, list) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := draw(seed)
			t.Logf("%v\nto try it again: go test ./internal/saboteur -v -seeds %d", s, seed)
			report, err := th.newUser(t, s).play(s)
			if err != nil {
				t.Errorf("%v\n\nThe report was:\n%s", err, report)
			}
		})
	}
}

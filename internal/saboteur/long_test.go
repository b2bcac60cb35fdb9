//go:build long && unix

package saboteur

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLongVerdictsHoldAgainstTheSaboteur(t *testing.T) { trySeeds(t, "101-300") }

// With a count that is out of date, no seed would aim at a stage's last calls.
func TestLongEachStageMakesTheCallsThatSeedsAreDrawnFrom(t *testing.T) {
	th := newTheatre(t)
	for _, st := range stages {
		if st.isPaced {
			continue
		}
		t.Run(st.name, func(t *testing.T) {
			// A busy machine can cut short a part that is bound by time, so there are three tries.
			var counts []int64
			for len(counts) < 3 && !slices.Contains(counts, st.calls) {
				honest := th.newUser(t, scenario{Plan: Plan{Deed: Nothing}, stage: st, shape: "alone", jobs: 1}).run(st.script)
				require.Zero(t, honest.status, honest.report)
				counts = append(counts, honest.calls)
			}
			assert.Contains(t, counts, st.calls)
		})
	}
}

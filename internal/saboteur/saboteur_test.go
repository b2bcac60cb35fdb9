//go:build unix

package saboteur

import (
	"flag"
	"fmt"
	"testing"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

var seeds = flag.String("seeds", "1-6", "the seeds to try, such as 7,100-200")

func TestVerdictsHoldAgainstTheSaboteur(t *testing.T) { trySeeds(t, *seeds) }

func trySeeds(t *testing.T, list string) {
	t.Helper()
	th := newTheatre(t)
	for _, seed := range solvertest.Seeds(t, list) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := draw(seed, func(st stage) int64 { return th.callsOf(t, st) })
			t.Logf("%v\nto try it again: go test ./internal/saboteur -v -seeds %d", s, seed)
			report, err := th.newUser(t, s).play(s)
			if err != nil {
				t.Errorf("%v\n\nThe report was:\n%s", err, report)
			}
		})
	}
}

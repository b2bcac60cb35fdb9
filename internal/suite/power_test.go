//go:build long

package suite_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

func TestLongTheManualsTableOfFaultsCaught(t *testing.T) {
	tally := func(all []*faults.Fault) (named, slips, total int) {
		for _, f := range all {
			if f.Family == faults.Named {
				named++
			} else if f.Family.IsSlip() {
				slips++
			}
		}
		return named, slips, len(all)
	}
	named, slips, total := tally(suite.Harmful())
	var table strings.Builder
	fmt.Fprintf(&table, "| inputs | named (of %d) | slips (of %d) | all (of %s) |\n| --- | ---: | ---: | ---: |\n", named, slips, text.Number(total))
	row := func(name string, inputs []game.Input) {
		missedNamed, missedSlips, missed := tally(suite.Missed(t.Context(), inputs, runtime.GOMAXPROCS(0)))
		fmt.Fprintf(&table, "| %s | %d | %d | %s |\n", name, named-missedNamed, slips-missedSlips, text.Number(total-missed))
	}
	random := func(name string, style gen.Style) {
		for _, n := range []int{100, 1000, 10_000} {
			row(text.Number(n)+name, parallel.Map(gen.Games(style, 1, n, game.InputDice), 1, game.InputOf))
		}
	}
	row("the four samples", suite.Inputs()[:suite.Samples])
	random(" uniform", gen.Uniform)
	random(" from the gopter generators", gen.Mixed)
	for _, n := range []int{suite.NamedTier, suite.CommonTier} {
		row(fmt.Sprintf("the suite's first %d", n), suite.Inputs()[:n])
	}
	row("the suite, all "+text.Number(len(suite.Cases())), suite.Inputs())
	solvertest.RequireInDocs(t, "fuzzing.md", table.String())
}

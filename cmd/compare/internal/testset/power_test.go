//go:build long && figures

package testset_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

func TestFigureFaultsCaught(t *testing.T) {
	tally := func(all []*faults.Fault) (named, total int) {
		for _, f := range all {
			if f.Family == faults.Named {
				named++
			}
		}
		return named, len(all)
	}
	named, total := tally(suite.Harmful())
	var table strings.Builder
	fmt.Fprintf(&table, "| inputs | named (of %d) | all (of %s) |\n| --- | ---: | ---: |\n", named, text.Number(total))
	row := func(name string, inputs []game.Input) {
		missedNamed, missed := tally(testset.Missed(t.Context(), inputs, runtime.GOMAXPROCS(0)))
		fmt.Fprintf(&table, "| %s | %d | %s |\n", name, named-missedNamed, text.Number(total-missed))
	}
	random := func(name string, style gen.Style) {
		for _, n := range []int{100, 10_000} {
			row(text.Number(n)+name, game.InputsOf(gen.Games(style, 1, n, game.InputDice)))
		}
	}
	row("the four samples", suite.Inputs()[:suite.Samples])
	random(" uniform", gen.Uniform)
	random(" from the gopter generators", gen.Mixed)
	for _, n := range []int{suite.NamedTier, suite.CommonTier, suite.CatalogueTier} {
		row(fmt.Sprintf("the suite's first %d", n), suite.Inputs()[:n])
	}
	solvertest.RequireInDocs(t, table.String())
}

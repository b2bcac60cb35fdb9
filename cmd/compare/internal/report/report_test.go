package report_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/crosscheck"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func printed(t *testing.T, show func(*report.Printer)) string {
	t.Helper()
	var out strings.Builder
	p := report.NewPrinter(&out)
	show(p)
	require.NoError(t, p.Flush())
	return out.String()
}

func TestTheBoardShowsEveryMoveInEightyColumnsWithOrWithoutColour(t *testing.T) {
	colours := regexp.MustCompile("\x1b\\[[0-9;]*m")
	all := solvertest.GroundTruth(t)
	for _, c := range slices.Concat(all[:4], all[len(all)-2:len(all)-1]) { // the samples, and the longest play
		play := game.True.BestPlay(c.Dice)
		draw := func(colour bool) string {
			return printed(t, func(p *report.Printer) {
				p.Board, p.Colour = true, colour
				p.Game(crosscheck.Game{Case: cases.Case{Dice: c.Dice}, Answer: c.Want, Best: play})
			})
		}
		plain, coloured := draw(false), draw(true)
		assert.NotEqual(t, plain, coloured)
		assert.Equal(t, strings.Fields(plain), strings.Fields(colours.ReplaceAllString(coloured, "")))
		assert.NotRegexp(t, `(?m)^.{81}`, plain)
		for turn := range play {
			assert.Contains(t, strings.Fields(plain), "#"+strconv.Itoa(turn+1))
		}
	}
}

func TestEveryHarmfulNamedFaultHasAMoveToMark(t *testing.T) {
	for _, f := range faults.In(faults.Named) {
		if e := faults.Expose(f); e.Inputs > 0 {
			mark := "<- (illegal|misscored)"
			if e.Got < e.Want {
				mark = "<- (refused|misplaced|misscored)"
			}
			assert.Regexp(t, mark, printed(t, func(p *report.Printer) { p.Board = true; p.Fault(e) }), f.ID)
		}
	}
}

func TestAPlayThatStopsEarlyHasNoIllegalMove(t *testing.T) {
	dice := []int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2}
	best := game.True.BestPlay(dice)
	plays := view.Evidence(faults.Evidence{Legal: best, Faulty: best[:9], Illegal: game.True.Referee(dice, best[:9])})
	assert.Equal(t, "Illegal: the play stops before every die is used.", plays[1].Remark.String())
}

func TestOtherPeoplesTextCannotDriveTheTerminal(t *testing.T) {
	const hostile = "a\x1b[2J\xff\r\u009b"
	c := &check.Counterexample{Dice: []int{1}, Got: hostile, Stderr: hostile, Reason: lang.Verbatim(hostile)}
	results := []check.Result{
		{Name: hostile, Verdict: verdict.WA, Counterexample: c, Notes: []lang.Phrase{lang.Verbatim(hostile)}},
		{Name: hostile, Verdict: verdict.CE, Build: &verdict.Failure{Reason: lang.Verbatim(hostile), Stderr: hostile}},
	}
	out := printed(t, func(p *report.Printer) {
		p.Checks(results, true)
		p.Checks(results[:1], false)
		p.Checks(results[1:], false)
		p.Sweep(sweep.State{Solver: hostile, Shard: game.Shard{Index: 1, Count: 1}, Tally: sweep.Tally{Simplest: &sweep.Difference{Got: hostile, Flaky: hostile}}}, "")
		p.Bench(view.Bench{Rows: []measure.Row{{Name: hostile}}})
	})
	assert.Contains(t, out, `a\x1b[2J\xff\r\u009b`)
	assert.NotRegexp(t, `[^\n -~]`, out)
}

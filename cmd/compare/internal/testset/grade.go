package testset

import (
	"context"
	"slices"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// A Grade says how good a set of tests is.
type Grade struct {
	Tests        int
	OtherLengths int // tests that are not ten dice, which catch nothing on a judge
	WrongAnswers []WrongAnswer
	Missed       []*faults.Fault // harmful faults that every test lets through
	Suggested    []cases.Case    // inputs that catch all of Missed, in the suite's order
}

// A WrongAnswer is a test that expects something other than Right.
type WrongAnswer struct {
	Case  cases.Case
	Right int
}

// Perfect reports whether the tests are all right and miss nothing.
func (g Grade) Perfect() bool { return len(g.WrongAnswers) == 0 && len(g.Missed) == 0 }

// GradeTests grades tests, taking each to expect the right answer.
func GradeTests(ctx context.Context, tests []cases.Case, jobs int) (Grade, error) {
	inputs := game.InputsOf(cases.TenDice(tests))
	g := Grade{Tests: len(tests), OtherLengths: len(tests) - len(inputs)}
	for _, c := range tests {
		if ctx.Err() != nil {
			return g, ctx.Err()
		}
		if right := game.True.Answer(c.Dice); c.HasWant && c.Want != right {
			g.WrongAnswers = append(g.WrongAnswers, WrongAnswer{c, right})
		}
	}
	g.Missed = Missed(ctx, inputs, jobs)
	g.Suggested = suggest(ctx, g.Missed, jobs)
	return g, ctx.Err()
}

// Missed returns the harmful faults that none of the inputs exposes.
func Missed(ctx context.Context, inputs []game.Input, jobs int) []*faults.Fault {
	// A whole table costs about as much as solving this many games.
	const tableCost = 12_000
	harmful := suite.Harmful()
	missed := parallel.Map(harmful, jobs, func(f *faults.Fault) *faults.Fault {
		if ctx.Err() != nil || f.FirstCatch(inputs[:min(len(inputs), tableCost)]) >= 0 {
			return nil
		}
		if len(inputs) > tableCost && !faults.Game(f).HasTable() && f.FirstCatch(inputs[tableCost:]) >= 0 {
			return nil
		}
		if len(inputs) > tableCost && faults.Game(f).HasTable() {
			table, truth := faults.Game(f).Table(1), faults.Truth()
			if slices.ContainsFunc(inputs, func(in game.Input) bool { return table[in] != truth[in] }) {
				return nil
			}
		}
		return f
	})
	return slices.DeleteFunc(missed, func(f *faults.Fault) bool { return f == nil })
}

// suggest serves the rarest faults first, since their inputs catch most of the
// common ones on the way.
func suggest(ctx context.Context, missed []*faults.Fault, jobs int) []cases.Case {
	type hole struct {
		fault *faults.Fault
		first int // the first input of the suite that closes it
	}
	all := suite.Inputs()
	holes := parallel.Map(missed, jobs, func(f *faults.Fault) hole {
		if ctx.Err() != nil {
			return hole{f, 0}
		}
		return hole{f, f.FirstCatch(all)}
	})
	slices.SortStableFunc(holes, func(a, b hole) int { return b.first - a.first })

	var chosen []game.Input
	var suggested []cases.Case
	for _, h := range holes {
		if ctx.Err() == nil && h.fault.FirstCatch(chosen) < 0 {
			chosen, suggested = append(chosen, all[h.first]), append(suggested, suite.Cases()[h.first])
		}
	}
	slices.Reverse(suggested)
	return suggested
}

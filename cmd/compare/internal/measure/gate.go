package measure

import (
	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
)

// The numbers of rounds that are taken unless the user fixes one.
const (
	UsualRounds    = 10
	mostGateRounds = 30 // a gate takes MinRounds, and more while it is undecided
)

// noisyExcess is the slowdown beyond the margin that a passing interval must rule out.
const noisyExcess = 0.20

// A Gate limits how much slower the working tree may be.
type Gate struct {
	Margin float64 // as a fraction of the revision's time
}

// A Ruling is what a gate makes of a row. The row's words and the exit status both follow from it.
type Ruling int

// The rulings.
const (
	NotRuled  Ruling = iota // the row is the revision's, or has no ratio
	Within                  // the whole interval lies within the margin
	Undecided               // the interval includes the margin, but no far greater slowdown
	TooNoisy                // it includes both
	Beyond                  // the whole interval lies beyond the margin
	Broken                  // the working tree's benchmark has failed
)

// Rule judges a row. A nil gate judges none.
func (g *Gate) Rule(r Row) Ruling {
	switch {
	case g == nil || r.Revision != revision.Tree:
		return NotRuled
	case r.Verdict != verdict.AC:
		return Broken
	case r.Time == nil || r.Time.Comparison == nil:
		return NotRuled
	}
	ratio, limit := r.Time.Comparison, 1+g.Margin
	switch {
	case ratio.Low > limit:
		return Beyond
	case ratio.High >= limit+noisyExcess:
		return TooNoisy
	case ratio.High > limit:
		return Undecided
	}
	return Within
}

// LeastChange is the smallest change between revisions that is reported. Two builds of the
// same solver can differ by 3% from code layout alone, but a gate may ask for less.
func (g *Gate) LeastChange() float64 {
	const byLayout = 0.03
	if g == nil {
		return byLayout
	}
	return min(g.Margin, byLayout)
}

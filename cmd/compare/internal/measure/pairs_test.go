package measure_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
)

// pairOf returns the rows of a benchmark that takes so many percent of the
// revision's time in each round. The machine is twice as slow in every next round.
func pairOf(percents ...int) []measure.Row { return pairUnder(nil, percents...) }

func pairUnder(gate *measure.Gate, percents ...int) []measure.Row {
	old := measure.Series{Verdict: verdict.AC, Revision: "abc1234"}
	tree := measure.Series{Verdict: verdict.AC, Revision: revision.Tree}
	for round, percent := range percents {
		unit := time.Second << round
		old.Samples = append(old.Samples, measure.Sample{Games: 1, Elapsed: 100 * unit})
		tree.Samples = append(tree.Samples, measure.Sample{Games: 1, Elapsed: time.Duration(percent) * unit})
	}
	return measure.SummarizePair([]measure.Series{old, tree}, gate)
}

// The interval of a median runs from the least to the greatest of six values, and
// from the second to the ninth of ten. P is twice a tail of the binomial distribution.
func TestPairsAgainstWorkedValues(t *testing.T) {
	for name, tc := range map[string]struct {
		percents []int
		want     measure.Comparison
	}{
		"six of six slower": {
			[]int{110, 150, 120, 140, 130, 160},
			measure.Comparison{Ratio: 1.35, Low: 1.1, High: 1.6, P: 2.0 / 64, Significant: true},
		},
		"nine of ten faster": {
			[]int{50, 51, 52, 53, 54, 56, 57, 58, 59, 300},
			measure.Comparison{Ratio: 0.55, Low: 0.51, High: 0.59, P: 2.0 * (1 + 10) / 1024, Significant: true},
		},
		"eight of ten slower": {
			[]int{90, 95, 120, 120, 120, 120, 120, 120, 130, 140},
			measure.Comparison{Ratio: 1.2, Low: 0.95, High: 1.3, P: 2.0 * (1 + 10 + 45) / 1024},
		},
		"an even split": {
			[]int{70, 80, 90, 110, 120, 130},
			measure.Comparison{Ratio: 1, Low: 0.7, High: 1.3, P: 1},
		},
		"ties are left out": {
			[]int{100, 100, 110, 110, 110, 110},
			measure.Comparison{Ratio: 1.1, Low: 1, High: 1.1, P: 2.0 / 16},
		},
		"surely slower, but not by more than layout can explain": {
			[]int{103, 104, 104, 104, 104, 105},
			measure.Comparison{Ratio: 1.04, Low: 1.03, High: 1.05, P: 2.0 / 64},
		},
		"surely faster, but not by more than layout can explain": {
			[]int{90, 90, 90, 90, 90, 98},
			measure.Comparison{Ratio: 0.9, Low: 0.9, High: 0.98, P: 2.0 / 64},
		},
		"faster by just more than that": {
			[]int{90, 90, 90, 90, 90, 97},
			measure.Comparison{Ratio: 0.9, Low: 0.9, High: 0.97, P: 2.0 / 64, Significant: true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := pairOf(tc.percents...)[1].Time.Comparison
			require.NotNil(t, got)
			assert.InDeltaSlice(t, []float64{tc.want.Ratio, tc.want.Low, tc.want.High, tc.want.P}, []float64{got.Ratio, got.Low, got.High, got.P}, 1e-9)
			assert.Equal(t, tc.want.Significant, got.Significant)
		})
	}
}

func TestTheGateRulesByTheWholeInterval(t *testing.T) {
	for _, tc := range []struct {
		margin      float64
		least, most int
		want        measure.Ruling
	}{
		{0.24, 125, 200, measure.Beyond},
		{0.25, 125, 200, measure.TooNoisy},
		{0.05, 90, 1000, measure.TooNoisy},
		{0.05, 90, 126, measure.TooNoisy},
		{0.05, 90, 124, measure.Undecided},
		{0.05, 90, 104, measure.Within},
		{0, 50, 50, measure.Within},
	} {
		rows := pairUnder(&measure.Gate{Margin: tc.margin}, tc.least, tc.least, tc.least, tc.most, tc.most, tc.most)
		assert.Equal(t, measure.NotRuled, rows[0].Ruling)
		assert.Equal(t, tc.want, rows[1].Ruling, "%+v", tc)
	}
}

func TestARowThatFailsASmallMarginSaysSlower(t *testing.T) {
	row := pairUnder(&measure.Gate{Margin: 0.01}, 102, 102, 102, 102, 102, 102)[1]
	assert.Equal(t, measure.Beyond, row.Ruling)
	assert.True(t, row.Time.Comparison.Significant)
	assert.False(t, row.Time.Comparison.Unclear)
}

func TestTheGateFailsOnAFailureOfTheWorkingTreeAlone(t *testing.T) {
	broken := func(at string) measure.Series { return measure.Series{Verdict: verdict.RTE, Revision: at} }
	sound := func(at string) measure.Series {
		s := noisy("a", 1, time.Second)
		s.Revision = at
		return s
	}
	gate := &measure.Gate{Margin: 1}
	assert.Equal(t, measure.Broken, measure.SummarizePair([]measure.Series{sound("abc1234"), broken(revision.Tree)}, gate)[1].Ruling)

	mended := measure.SummarizePair([]measure.Series{broken("abc1234"), sound(revision.Tree)}, gate)
	assert.Equal(t, measure.NotRuled, mended[0].Ruling)
	assert.Equal(t, measure.NotRuled, mended[1].Ruling)
	assert.Nil(t, mended[1].Time.Comparison)
}

func TestNoDifferenceNeedsAWholeIntervalWithinTheMargin(t *testing.T) {
	assert.False(t, pairOf(100, 100, 100, 101, 102, 103)[1].Time.Comparison.Unclear)
	assert.False(t, pairOf(98, 100, 100, 101, 102, 102)[1].Time.Comparison.Unclear)
	assert.True(t, pairOf(102, 105, 105, 105, 105, 108)[1].Time.Comparison.Unclear)
	assert.True(t, pairOf(90, 100, 100, 100, 100, 101)[1].Time.Comparison.Unclear)
	assert.False(t, pairOf(104, 105, 105, 105, 105, 108)[1].Time.Comparison.Unclear)
}

func TestEqualTimesAreNoDifferenceEvenWithoutAMargin(t *testing.T) {
	row := pairUnder(&measure.Gate{}, 100, 100, 100, 100, 100, 100)[1]
	assert.Equal(t, &measure.Comparison{Ratio: 1, Low: 1, High: 1, P: 1}, row.Time.Comparison)
	assert.Equal(t, measure.Within, row.Ruling)
}

package measure

import (
	"math"
	"math/big"
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
)

// Confidence is that of every interval.
const Confidence = 0.95

// A Row sums up one series.
type Row struct {
	Name     string
	Verdict  verdict.Verdict // only an AC is set against the baseline
	Failure  error           // behind any other verdict
	Baseline bool
	Rounds   int
	Time     *Statistic // seconds a game, if measured
	Memory   *Statistic // peak bytes, if measured

	Revision string // if two are compared
	Unpaired bool   // the other revision lacks this benchmark
	Skip     string // which side's benchmark skipped itself and why, if that is why nothing was compared
	Ruling   Ruling // of the gate, if there is one
}

// A Statistic is a median with its interval, perhaps set against the baseline's.
type Statistic struct {
	Median, Low, High float64
	Comparison        *Comparison
	Warnings          []error // benchmath's
}

// A Comparison says how a series differs from the baseline.
type Comparison struct {
	Ratio       float64 // this one over the baseline
	Low, High   float64 // the ratio's interval, between revisions
	P           float64
	Significant bool
	Unclear     bool // between revisions, the interval allows both a change and none
}

// Summarize sets each right series against the first right one. It needs
// MinRounds samples in each series that has any.
func Summarize(series []Series) []Row {
	base := slices.IndexFunc(series, func(s Series) bool { return s.Verdict == verdict.AC })
	return summarize(series, base, compareSamples)
}

// SummarizePair sets a benchmark of the working tree against itself at a
// revision, round by round. Either may be missing, and gate may be nil.
func SummarizePair(pair []Series, gate *Gate) []Row {
	base := -1
	if len(pair) == 2 && pair[0].Verdict == verdict.AC {
		base = 0
	}
	rows := summarize(pair, base, func(base, own []float64) (Comparison, []error) {
		return comparePairs(base, own, gate.LeastChange())
	})
	rows[0].Unpaired = len(pair) == 1
	last := &rows[len(rows)-1]
	last.Ruling = gate.Rule(*last)
	return rows
}

type comparer func(base, own []float64) (Comparison, []error)

// summarize takes the index of the baseline, or -1 for none.
func summarize(series []Series, base int, compare comparer) []Row {
	rows := make([]Row, len(series))
	for i, s := range series {
		statistic := func(of func(Sample) float64) *Statistic {
			st := statisticOf(s.values(of))
			if st == nil || base < 0 || s.Verdict != verdict.AC {
				return st
			}
			if i == base {
				st.Comparison = &Comparison{Ratio: 1, P: 1}
			} else if baseValues := series[base].values(of); len(baseValues) >= MinRounds {
				comparison, warnings := compare(baseValues, s.values(of))
				st.Comparison = &comparison
				st.Warnings = append(st.Warnings, warnings...)
			}
			return st
		}
		rows[i] = Row{
			Name: s.Name, Verdict: s.Verdict, Failure: s.Failure, Revision: s.Revision, Baseline: i == base, Rounds: len(s.Samples),
			Time: statistic(Sample.seconds), Memory: statistic(Sample.peak),
		}
	}
	return rows
}

func statisticOf(values []float64) *Statistic {
	if len(values) < MinRounds {
		return nil
	}
	summary := summaryOf(values)
	return &Statistic{Median: summary.Center, Low: summary.Lo, High: summary.Hi, Warnings: summary.Warnings}
}

func (s Sample) seconds() float64 {
	if s.Reported != nil {
		seconds, _ := s.Reported.Value("sec/op") // a benchmark may report no time
		return seconds
	}
	return s.Elapsed.Seconds() / float64(s.Games)
}

func (s Sample) peak() float64 { return float64(s.Peak) }

// values leaves out the samples in which nothing was measured.
func (s Series) values(of func(Sample) float64) []float64 {
	var values []float64
	for _, sample := range s.Samples {
		if value := of(sample); value > 0 {
			values = append(values, value)
		}
	}
	return values
}

// sampleOf copies the values, because benchmath sorts them.
func sampleOf(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

func summaryOf(values []float64) benchmath.Summary {
	return benchmath.AssumeNothing.Summary(sampleOf(values), Confidence)
}

// compareSamples is the Mann-Whitney U test. It asks for disjoint intervals as well,
// since the p-value alone would name a winner between equals in one run of twenty.
func compareSamples(baseValues, values []float64) (Comparison, []error) {
	base, own := summaryOf(baseValues), summaryOf(values)
	test := benchmath.AssumeNothing.Compare(sampleOf(baseValues), sampleOf(values))
	disjoint := own.Lo > base.Hi || own.Hi < base.Lo
	return Comparison{Ratio: own.Center / base.Center, P: test.P, Significant: test.P < test.Alpha && disjoint}, test.Warnings
}

// comparePairs works on the ratio within each round, which a drifting machine
// leaves alone. The ratio's whole interval must lie beyond the least change.
func comparePairs(base, own []float64, leastChange float64) (Comparison, []error) {
	ratios := make([]float64, min(len(base), len(own)))
	slower, faster := 0, 0
	for round := range ratios {
		ratios[round] = own[round] / base[round]
		if ratios[round] > 1 {
			slower++
		} else if ratios[round] < 1 {
			faster++
		}
	}
	ratio := summaryOf(ratios)
	c := Comparison{Ratio: ratio.Center, Low: ratio.Lo, High: ratio.Hi, P: signTest(slower, faster)}
	lowest, highest := 1/(1+leastChange), 1+leastChange
	c.Significant = c.Low > highest || c.High < lowest
	c.Unclear = !c.Significant && (c.Low < lowest || c.High > highest)
	return c, ratio.Warnings
}

// signTest is the chance that fair coins split at least so unevenly. Ties are left out.
func signTest(heads, tails int) float64 {
	tosses := heads + tails
	oneSide := 0.0
	for k := range min(heads, tails) + 1 {
		ways, _ := new(big.Int).Binomial(int64(tosses), int64(k)).Float64()
		oneSide += math.Ldexp(ways, -tosses)
	}
	return min(2*oneSide, 1)
}

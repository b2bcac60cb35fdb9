package measure

import (
	"math"
	"math/big"
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/yutdiff/yutdiff/internal/program"
)

// Confidence is that of every interval.
const Confidence = 0.95

// A Row sums up one series.
type Row struct {
	Name     string
	Verdict  program.Verdict // only an AC is set against the baseline
	Baseline bool
	Time     *Statistic // seconds a game, if measured
	Memory   *Statistic // peak bytes, if measured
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
	P           float64
	Significant bool
}

// Summarize sets each right series against the first right one. It needs
// MinRounds samples in each series that has any.
func Summarize(series []Series) []Row { return summarize(series, compare) }

type comparer func(base, own []float64) (Comparison, []error)

func summarize(series []Series, compare comparer) []Row {
	base := slices.IndexFunc(series, func(s Series) bool { return s.Verdict == program.AC })
	rows := make([]Row, len(series))
	for i, s := range series {
		statistic := func(of func(Sample) float64) *Statistic {
			values := s.values(of)
			if len(values) < MinRounds {
				return nil
			}
			summary := summaryOf(values)
			st := &Statistic{Median: summary.Center, Low: summary.Lo, High: summary.Hi, Warnings: summary.Warnings}
			if i == base {
				st.Comparison = &Comparison{Ratio: 1, P: 1}
			} else if s.Verdict == program.AC && len(series[base].values(of)) >= MinRounds {
				comparison, warnings := compare(series[base].values(of), values)
				st.Comparison, st.Warnings = &comparison, append(st.Warnings, warnings...)
			}
			return st
		}
		rows[i] = Row{Name: s.Name, Verdict: s.Verdict, Baseline: i == base, Time: statistic(Sample.seconds), Memory: statistic(Sample.peak)}
	}
	return rows
}

func (s Sample) seconds() float64 { return s.Elapsed.Seconds() / float64(s.Games) }
func (s Sample) peak() float64    { return float64(s.Peak) }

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

// compare is the Mann-Whitney U test. It asks for disjoint intervals as well,
// since the p-value alone would name a winner between equals in one run of twenty.
func compare(baseValues, values []float64) (Comparison, []error) {
	base, own := summaryOf(baseValues), summaryOf(values)
	test := benchmath.AssumeNothing.Compare(sampleOf(baseValues), sampleOf(values))
	return Comparison{own.Center / base.Center, test.P, test.P < test.Alpha && (own.Lo > base.Hi || own.Hi < base.Lo)}, test.Warnings
}

// LeastChange is the smallest change between revisions that is reported. Two
// builds of the same solver can differ by that much from code layout alone.
const LeastChange = 0.03

// comparePairs is the sign test on the ratio within each round, which a drifting
// machine leaves alone. The ratio's whole interval must lie beyond LeastChange.
func comparePairs(base, own []float64) (Comparison, []error) {
	ratios, slower := make([]float64, len(own)), 0
	for round := range own {
		if ratios[round] = own[round] / base[round]; ratios[round] > 1 {
			slower++
		}
	}
	tail := 0.0
	for k := range min(slower, len(own)-slower) + 1 {
		ways, _ := new(big.Int).Binomial(int64(len(own)), int64(k)).Float64()
		tail += math.Ldexp(ways, -len(own))
	}
	ratio := summaryOf(ratios)
	return Comparison{ratio.Center, min(2*tail, 1), ratio.Lo > 1+LeastChange || ratio.Hi < 1/(1+LeastChange)}, ratio.Warnings
}

package measure

import "golang.org/x/perf/benchmath"

// Confidence is that of every interval.
const Confidence = 0.95

// A Row sums up one series. The first row is the baseline of the others.
type Row struct {
	Name   string
	Time   Statistic  // seconds a game
	Memory *Statistic // peak bytes, if measured
}

// A Statistic is a median with its interval, set against the baseline's.
type Statistic struct {
	Median, Low, High float64
	Ratio             float64 // this median over the baseline's
	P                 float64 // of the Mann-Whitney U test
	// Significant asks for disjoint intervals as well as p < 0.05. The p-value
	// alone would name a winner between equals in one run of twenty.
	Significant bool
}

// Summarize needs at least MinRounds samples in each series.
func Summarize(series []Series) []Row {
	rows := make([]Row, len(series))
	for i, s := range series {
		rows[i] = Row{Name: s.Name, Time: compare(series[0].values(Sample.seconds), s.values(Sample.seconds))}
		if base, peaks := series[0].values(Sample.peak), s.values(Sample.peak); len(base) >= MinRounds && len(peaks) >= MinRounds {
			memory := compare(base, peaks)
			rows[i].Memory = &memory
		}
	}
	return rows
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

func compare(baseValues, values []float64) Statistic {
	assumption := benchmath.AssumeNothing
	baseSample := benchmath.NewSample(baseValues, &benchmath.DefaultThresholds)
	sample := benchmath.NewSample(values, &benchmath.DefaultThresholds)
	base, own := assumption.Summary(baseSample, Confidence), assumption.Summary(sample, Confidence)
	test := assumption.Compare(baseSample, sample)
	return Statistic{
		Median: own.Center, Low: own.Lo, High: own.Hi, Ratio: own.Center / base.Center, P: test.P,
		Significant: test.P < test.Alpha && (own.Lo > base.Hi || own.Hi < base.Lo),
	}
}

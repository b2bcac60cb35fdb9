package measure_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/game/gen"
)

// noisy is a series around a typical time, drawn and not measured.
func noisy(name string, seed uint64, typical time.Duration) measure.Series {
	s, r := measure.Series{Name: name, Verdict: verdict.AC}, gen.Seeded(seed)
	for range 10 {
		s.Samples = append(s.Samples, measure.Sample{Games: 2, Elapsed: time.Duration(2 * float64(typical) * (1 + r.NormFloat64()/20)), Peak: 1e6 + r.Int64N(1e5)})
	}
	return s
}

func TestRoundsInterleaveAndRotate(t *testing.T) {
	var order strings.Builder
	subject := func(name, mark string) measure.Contender {
		return measure.Contender{Name: name, Measure: func(context.Context) (measure.Sample, error) {
			order.WriteString(mark)
			return measure.Sample{Games: order.Len()}, nil
		}}
	}
	series, err := measure.Rounds(t.Context(), []measure.Contender{subject("x", "a"), subject("y", "b"), subject("x", "c")}, 3, func(int) {})
	require.NoError(t, err)
	assert.Equal(t, "abcbcacab", order.String())
	assert.Equal(t, measure.Series{Name: "x #2", Verdict: verdict.AC, Samples: []measure.Sample{{Games: 3}, {Games: 5}, {Games: 7}}}, series[2])
}

func TestARealDifferenceIsSignificant(t *testing.T) {
	rows := measure.Summarize([]measure.Series{noisy("slow", 1, time.Second), noisy("fast", 2, time.Second/2)})
	fast := rows[1].Time
	assert.True(t, fast.Comparison.Significant)
	assert.InEpsilon(t, 0.5, fast.Comparison.Ratio, 0.1)
	assert.InEpsilon(t, 0.5, fast.Median, 0.1)
	assert.True(t, fast.Low < fast.Median && fast.Median < fast.High)
	assert.False(t, rows[1].Memory.Comparison.Significant)
}

func TestTheRatioDividesByTheBaseline(t *testing.T) {
	rows := measure.Summarize([]measure.Series{noisy("slow", 1, 8*time.Millisecond), noisy("fast", 2, 2*time.Millisecond)})
	assert.InEpsilon(t, 0.25, rows[1].Time.Comparison.Ratio, 0.1)
}

func TestMemoryThatWasNotMeasuredIsNotReportedAsZero(t *testing.T) {
	timeOnly := slices.Repeat([]measure.Sample{{Games: 1, Elapsed: time.Second}}, measure.MinRounds)
	row := measure.Summarize([]measure.Series{{Verdict: verdict.AC, Samples: timeOnly}})[0]
	assert.NotNil(t, row.Time)
	assert.Nil(t, row.Memory)
}

func TestEqualsHaveNoWinner(t *testing.T) {
	smallP, winners := 0, 0
	for seed := range uint64(200) {
		second := measure.Summarize([]measure.Series{noisy("a", 2*seed, time.Second), noisy("a", 2*seed+1, time.Second)})[1].Time.Comparison
		if second.P < 0.05 {
			smallP++
		}
		if second.Significant {
			winners++
		}
	}
	assert.Positive(t, smallP, "the p-value alone should have been fooled")
	assert.Zero(t, winners)
}

func TestBenchstatReadsAwkwardNamesWithoutAWarning(t *testing.T) {
	data, err := measure.Format([]measure.Series{
		noisy("내 풀이/a-1", 1, time.Second), noisy("내 풀이 a 1", 2, time.Second), noisy("x\nkey: value", 3, time.Minute),
	})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "new.txt")
	require.NoError(t, os.WriteFile(path, data, 0o600))

	// In CSV form, benchstat sends every warning to stderr.
	var warnings strings.Builder
	benchstat := exec.Command("go", "tool", "benchstat", "-format", "csv", "-col", "/impl", path)
	benchstat.Stderr = &warnings
	out, err := benchstat.Output()
	require.NoError(t, err, warnings.String())
	assert.NotRegexp(t, `(?m)^([A-Z]+\d+|.*new\.txt:\d+): `, warnings.String())
	assert.Contains(t, string(out), ",내_풀이_a_1,,내_풀이_a_1_,,,,x_key_value,")
	assert.Contains(t, string(out), "peak-B")
	assert.Equal(t, 4, strings.Count(string(out), "n=10"))
}

func TestOnlyARightProgramIsComparedOrWritten(t *testing.T) {
	wrong := noisy("wrong", 1, time.Millisecond)
	wrong.Verdict = verdict.WA
	series := []measure.Series{wrong, noisy("right", 2, time.Second), wrong}
	rows := measure.Summarize(series)
	assert.True(t, rows[1].Baseline)
	assert.Nil(t, rows[0].Time.Comparison)
	assert.Nil(t, rows[2].Time.Comparison)
	file, err := measure.Format(series)
	require.NoError(t, err)
	assert.NotContains(t, string(file), "wrong")
}

func TestARunThatIsKilledLeavesNoTime(t *testing.T) {
	calls, killed := 0, &verdict.Failure{Verdict: verdict.TLE}
	series, err := measure.Rounds(t.Context(), []measure.Contender{{Measure: func(context.Context) (measure.Sample, error) {
		calls++
		if calls == 8 {
			return measure.Sample{}, killed
		}
		return measure.Sample{Games: 1, Elapsed: time.Second}, nil
	}}}, 20, func(int) {})
	require.NoError(t, err)
	assert.Equal(t, []measure.Row{{Verdict: verdict.TLE, Failure: killed}}, measure.Summarize(series))
}

func TestBenchmathsWarningsAreKept(t *testing.T) {
	same := measure.Series{Verdict: verdict.AC, Samples: slices.Repeat([]measure.Sample{{Games: 1, Elapsed: time.Second}}, 6)}
	assert.Equal(t, "[all samples are equal]", fmt.Sprint(measure.Summarize([]measure.Series{same, same})[1].Time.Warnings))
}

// benchstat splits its table if two files differ in any of this.
func TestSamplesAreWrittenAsGoTestWritesThem(t *testing.T) {
	out, err := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkNothing$", "-test.benchtime=1x").Output()
	require.NoError(t, err)
	goTests := regexp.MustCompile(`(?s)^(.*\n)(BenchmarkNothing\S*)`).FindStringSubmatch(string(out))
	require.NotNil(t, goTests, "%s", out)

	file, err := measure.Format([]measure.Series{{
		Verdict: verdict.AC, Benchmark: "BenchmarkNothing", Package: "github.com/yutdiff/yutdiff/cmd/compare/internal/measure",
		Samples: []measure.Sample{{Games: 4, Elapsed: 1000}},
	}})
	require.NoError(t, err)
	assert.Equal(t, goTests[1]+"\n"+goTests[2]+" 4 250 ns/op\n", string(file))
}

func BenchmarkNothing(*testing.B) {}

func TestOneProcessorIsNotWrittenIntoAName(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	file, err := measure.Format([]measure.Series{noisy("a", 1, time.Second)})
	require.NoError(t, err)
	assert.Contains(t, string(file), "\nBenchmarkUniform/impl=a 2 ")
}

func TestIntervalsThatTouchNameNoWinner(t *testing.T) {
	from := func(first time.Duration) measure.Series {
		s := measure.Series{Verdict: verdict.AC}
		for i := range time.Duration(6) {
			s.Samples = append(s.Samples, measure.Sample{Games: 1, Elapsed: (first + i) * time.Second})
		}
		return s
	}
	rows := measure.Summarize([]measure.Series{from(10), from(15), from(16), from(5), from(4)})
	var winners []bool
	for _, r := range rows[1:] {
		assert.Less(t, r.Time.Comparison.P, 0.05)
		winners = append(winners, r.Time.Comparison.Significant)
	}
	assert.Equal(t, []bool{false, true, false, true}, winners)
}

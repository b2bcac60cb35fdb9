//go:build long && unix

package measure_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
)

// roundsOf has a benchmark for each way in which the rounds can go. Its times are by round.
const roundsOf = `package a
import ("os"; "strconv"; "testing")
const isNew = %t
func takes(b *testing.B, times ...float64) {
	round, _ := strconv.Atoi(os.Getenv("YUTDIFF_ROUND"))
	b.ReportMetric(100, "ns/op")
	if isNew { b.ReportMetric(times[round%%len(times)], "ns/op") }
}
func BenchmarkSame(b *testing.B) { takes(b, 100) }
func BenchmarkSlower(b *testing.B) { takes(b, 150) }
func BenchmarkOneStall(b *testing.B) { takes(b, 100, 900, 100, 100, 100, 100, 100, 100, 100, 100, 100) }
func BenchmarkAtTheMargin(b *testing.B) { takes(b, 100, 110) }
func BenchmarkNoisy(b *testing.B) { takes(b, 100, 1000) }
`

func TestLongAGateTakesMoreRoundsOnlyWhileTheIntervalIncludesItsMargin(t *testing.T) {
	enterRepository(t, fmt.Sprintf(roundsOf, false), fmt.Sprintf(roundsOf, true))
	type result struct {
		rounds int
		ruling measure.Ruling
	}
	resultsOf := func(against measure.Against) (results []result) {
		against.Revision, against.Turn, against.Progress = "HEAD", time.Microsecond, func(string, int) {}
		review, err := against.Run(t.Context())
		require.NoError(t, err)
		for pair := range slices.Chunk(review.Rows, 2) {
			results = append(results, result{pair[1].Rounds, pair[1].Ruling})
		}
		return results
	}
	gate := &measure.Gate{Margin: 0.05}
	assert.Equal(t, []result{{6, measure.Within}, {6, measure.Beyond}, {8, measure.Within}, {30, measure.Undecided}, {30, measure.TooNoisy}},
		resultsOf(measure.Against{Gate: gate}))
	assert.Equal(t, []result{{7, measure.TooNoisy}}, resultsOf(measure.Against{Gate: gate, Rounds: 7, Pattern: "Noisy"}))
	assert.Equal(t, []result{{10, measure.NotRuled}}, resultsOf(measure.Against{Pattern: "Noisy"}))
}

// A first call of these outlasts the turn, except for Warm, which says how often it has been started.
const firstCalls = `package a
import ("expvar"; "testing"; "time")
var calls, starts float64
func BenchmarkCold(b *testing.B) { time.Sleep(20 * time.Millisecond); calls++; b.ReportMetric(1000/calls, "ns/op") }
func BenchmarkSetUpOnce(b *testing.B) { expvar.NewInt("once"); for b.Loop() { time.Sleep(20 * time.Millisecond) }; b.ReportMetric(70, "ns/op") }
func BenchmarkWarm(b *testing.B) { starts++; for b.Loop() {}; b.ReportMetric(starts, "ns/op") }
`

func TestLongOnlyASampleOfOneIterationIsTakenAgain(t *testing.T) {
	enterRepository(t, firstCalls, firstCalls)
	review, err := measure.Against{Revision: "HEAD", Rounds: 6, Turn: 15 * time.Millisecond, Progress: func(string, int) {}}.Run(t.Context())
	require.NoError(t, err)
	require.Len(t, review.Compared, 3)
	for i, want := range []float64{500, 500, 70, 70, 1, 1} {
		assert.InEpsilon(t, want, review.Rows[i].Time.Median*1e9, 1e-6, review.Rows[i].Name)
	}
}

// Package measure benchmarks solvers, programs and commits in interleaved rounds.
// The format and the statistics are those of golang.org/x/perf.
package measure

import (
	"context"
	"errors"
	"strconv"
	"time"

	"golang.org/x/perf/benchfmt"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
)

// MinRounds is the fewest samples that give a 95% interval.
const MinRounds = 6

// A Sample is one contender's turn in one round.
type Sample struct {
	Games   int
	Elapsed time.Duration
	Peak    int64 // bytes, or 0 if not measured
	// Reported is what a Go benchmark has printed, in all its units. It stands in for Elapsed.
	Reported *benchfmt.Result
}

// A Contender is something to measure.
type Contender struct {
	Name string
	// Check, if set, is called once before the first round.
	Check func(ctx context.Context) error
	// Measure takes one turn. For it and for Check, an error that is a
	// *engine.Failure or a *verdict.Failure is the contender's fault, and any other
	// ends the benchmark. A WA may still come with a sample.
	Measure func(ctx context.Context) (Sample, error)
}

// A Series is the samples of one contender. One that crashes or runs into a limit has none.
type Series struct {
	Name    string
	Verdict verdict.Verdict
	Failure error // the one behind any other Verdict than AC
	Samples []Sample

	// These are set if two revisions are compared.
	Revision  string
	Benchmark string // its name, as go test prints it
	Package   string
}

// IsTelling reports whether a series that was cut short has enough to be shown.
func (s Series) IsTelling() bool { return len(s.Samples) >= MinRounds || s.Verdict != verdict.AC }

func (s *Series) measurable() bool { return s.Verdict == verdict.AC || s.Verdict == verdict.WA }

// Rounds gives each contender a turn in each round, beginning with the next one
// every time, so that a machine that drifts treats them all alike.
func Rounds(ctx context.Context, contenders []Contender, rounds int, progress func(done int)) ([]Series, error) {
	return roundsWhile(ctx, contenders, func(done int, _ []Series) bool {
		progress(done)
		return done < rounds
	})
}

// roundsWhile asks after each round whether to go on. With an error, it returns the samples so far.
func roundsWhile(ctx context.Context, contenders []Contender, goOn func(done int, series []Series) bool) ([]Series, error) {
	series := newSeries(contenders)
	for i, c := range contenders {
		if c.Check == nil {
			continue
		}
		if err := series[i].takeIn(c.Check(ctx)); err != nil {
			return series, err
		}
	}
	for round := 0; round == 0 || goOn(round, series); round++ {
		for turn := range contenders {
			i := (round + turn) % len(contenders)
			if err := series[i].measure(ctx, contenders[i]); err != nil {
				return series, err
			}
		}
	}
	return series, nil
}

// newSeries numbers any contenders that have the same name.
func newSeries(contenders []Contender) []Series {
	series := make([]Series, len(contenders))
	namesakes := map[string]int{}
	for i, c := range contenders {
		series[i] = Series{Name: c.Name, Verdict: verdict.AC}
		namesakes[c.Name]++
		if n := namesakes[c.Name]; n > 1 {
			series[i].Name += " #" + strconv.Itoa(n)
		}
	}
	return series
}

func (s *Series) measure(ctx context.Context, c Contender) error {
	if !s.measurable() {
		return nil
	}
	sample, err := c.Measure(ctx)
	if sample.Games > 0 {
		s.Samples = append(s.Samples, sample)
	}
	return s.takeIn(err)
}

// takeIn makes a failure the verdict of the series, and returns any other error.
func (s *Series) takeIn(err error) error {
	var v verdict.Verdict
	if failure, ok := errors.AsType[*engine.Failure](err); ok {
		v = verdict.Of(failure.Result)
	} else if failure, ok := errors.AsType[*verdict.Failure](err); ok {
		v = failure.Verdict
	} else {
		return err
	}
	if v != s.Verdict {
		s.Verdict, s.Failure = v, err
	}
	if !s.measurable() {
		s.Samples = nil
	}
	return nil
}

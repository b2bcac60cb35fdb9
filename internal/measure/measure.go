// Package measure benchmarks solvers and programs in interleaved rounds. The
// format and all statistics are those of golang.org/x/perf.
package measure

import (
	"context"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/program"
)

// MinRounds is the fewest samples that give a 95% interval.
const MinRounds = 6

// A Sample is one subject's turn in one round.
type Sample struct {
	Games   int
	Elapsed time.Duration
	Peak    int64 // bytes, or 0 if not measured
}

// A Subject is something to measure.
type Subject struct {
	Name    string
	Measure func(ctx context.Context) (Sample, error)
}

// A Series is the samples of one subject.
type Series struct {
	Name    string
	Samples []Sample
}

// Rounds gives each subject a turn in each round, beginning with the next one
// every time, so that a machine that drifts treats them all alike.
func Rounds(ctx context.Context, subjects []Subject, rounds int, progress func(done int)) ([]Series, error) {
	series := make([]Series, len(subjects))
	namesakes := map[string]int{}
	for i, s := range subjects {
		series[i].Name = s.Name
		if namesakes[s.Name]++; namesakes[s.Name] > 1 {
			series[i].Name += " #" + strconv.Itoa(namesakes[s.Name])
		}
	}
	for round := range rounds {
		for turn := range subjects {
			i := (round + turn) % len(subjects)
			sample, err := subjects[i].Measure(ctx)
			if err != nil {
				return nil, err
			}
			series[i].Samples = append(series[i].Samples, sample)
		}
		progress(round + 1)
	}
	return series, nil
}

// Solver measures a solver for the length of a turn on uniform games, going on
// each round from where it stopped. The games are too many for the processor
// to learn their branches.
func Solver(s harness.Solver, seed uint64, turn time.Duration) Subject {
	games, next := gen.Games(gen.Uniform, seed, 8192, game.InputDice), 0
	return Subject{s.Name, func(ctx context.Context) (Sample, error) {
		var sample Sample
		// The clock is read between ever larger batches, so it costs next to nothing.
		for began := time.Now(); sample.Games == 0 || sample.Elapsed < turn; sample.Elapsed = time.Since(began) {
			if ctx.Err() != nil {
				return sample, ctx.Err()
			}
			for range 1 + min(sample.Games/8, 256) {
				if _, err := s.Solve(games[next%len(games)]); err != nil {
					return sample, err
				}
				next++
				sample.Games++
			}
		}
		return sample, nil
	}}
}

// Program measures whole runs of a program, start-up included, on the same few
// games in every round.
func Program(p *program.Program, seed uint64) Subject {
	games := gen.Games(gen.Uniform, seed, 3, game.InputDice)
	return Subject{p.Name, func(ctx context.Context) (Sample, error) {
		// This run comes first, so that it also warms the caches.
		peak, err := p.PeakMemory(ctx, games[0])
		if err != nil {
			return Sample{}, err
		}
		sample := Sample{Games: len(games), Peak: peak}
		for _, dice := range games {
			elapsed, err := p.Time(ctx, dice)
			if err != nil {
				return sample, err
			}
			sample.Elapsed += elapsed
		}
		return sample, nil
	}}
}

func (s Sample) seconds() float64 { return s.Elapsed.Seconds() / float64(s.Games) }

// Package measure benchmarks solvers and programs in interleaved rounds. The
// format and the statistics are those of golang.org/x/perf.
package measure

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/check"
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
	Wrong   bool  // some answer was
}

// A Subject is something to measure.
type Subject struct {
	Name    string
	Verdict program.Verdict // on the first inputs of the suite
	FailsOn []int           // unless that is AC or CE
	// Measure returns a *program.Failure for a run that crashed or was killed.
	Measure func(ctx context.Context) (Sample, error)
}

// A Series is the samples of one subject. One that crashes or runs into a limit has none.
type Series struct {
	Name     string
	Revision string // of the solver, if two are compared
	Verdict  program.Verdict
	Samples  []Sample
}

func (s Series) measurable() bool { return s.Verdict == program.AC || s.Verdict == program.WA }

// Rounds gives each subject a turn in each round, beginning with the next one
// every time, so that a machine that drifts treats them all alike.
func Rounds(ctx context.Context, subjects []Subject, rounds int, progress func(done int)) ([]Series, error) {
	series := make([]Series, len(subjects))
	namesakes := map[string]int{}
	for i, s := range subjects {
		series[i] = Series{Name: s.Name, Verdict: s.Verdict}
		if namesakes[s.Name]++; namesakes[s.Name] > 1 {
			series[i].Name += " #" + strconv.Itoa(namesakes[s.Name])
		}
	}
	for round := range rounds {
		for turn := range subjects {
			if i := (round + turn) % len(subjects); series[i].measurable() {
				if err := series[i].add(subjects[i].Measure(ctx)); err != nil {
					return nil, err
				}
			}
		}
		progress(round + 1)
	}
	return series, nil
}

func (s *Series) add(sample Sample, err error) error {
	if failure, ok := errors.AsType[*program.Failure](err); ok {
		s.Verdict, s.Samples = failure.Verdict, nil
		return nil
	}
	if s.Samples = append(s.Samples, sample); sample.Wrong {
		s.Verdict = program.WA
	}
	return err
}

// judged returns a subject with its verdict.
func judged(ctx context.Context, subject check.Subject, measure func(context.Context) (Sample, error)) (Subject, error) {
	r, err := check.Run(ctx, subject, check.Options{Jobs: runtime.GOMAXPROCS(0), VerdictOnly: true})
	s := Subject{Name: r.Name, Verdict: r.Verdict, Measure: measure}
	if r.Counterexample != nil {
		s.FailsOn = r.Counterexample.Dice
	}
	return s, err
}

// Solver measures a solver for the length of a turn on uniform games, going on
// each round from where it stopped.
func Solver(ctx context.Context, s harness.Solver, seed uint64, turn time.Duration) (Subject, error) {
	games, next := gen.Games(gen.Uniform, seed, gen.BenchmarkGames, game.InputDice), 0
	return judged(ctx, check.Builtin(s), func(ctx context.Context) (Sample, error) {
		var sample Sample
		// The clock is read between ever larger batches, so it costs next to nothing.
		for began := time.Now(); sample.Elapsed < turn; sample.Elapsed = time.Since(began) {
			if ctx.Err() != nil {
				return sample, ctx.Err()
			}
			for range 1 + min(sample.Games/8, 256) {
				// The guarded call would be part of the time.
				if _, err := s.Solve(games[next%len(games)]); err != nil {
					return sample, err
				}
				next++
				sample.Games++
			}
		}
		return sample, nil
	})
}

// Program measures whole runs of a program, start-up included, on the same few
// games in every round.
func Program(ctx context.Context, entry program.Entry, seed uint64) (Subject, error) {
	if entry.Program == nil {
		return Subject{Name: entry.Source.Name(), Verdict: program.CE}, nil
	}
	games := gen.Games(gen.Uniform, seed, 3, game.InputDice)
	return judged(ctx, entry.Program.Solver, func(ctx context.Context) (Sample, error) {
		cost, err := entry.Program.Measure(ctx, games)
		return Sample{len(games), cost.Time * time.Duration(len(games)), cost.Peak, cost.Wrong}, err
	})
}

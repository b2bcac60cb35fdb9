package measure

import (
	"context"
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// A sampler times one benchmark of one side, each time in a new process.
type sampler struct {
	*testBinary
	name string

	turn         time.Duration
	iterations   int
	startUp      time.Duration // of a process, with all that the benchmark does before its loop
	needsCompany bool          // it works only beside the other benchmarks
}

// sample runs the benchmark twice in one process and keeps the second result, so
// that no sample holds the process's first call of the code.
func (s *sampler) sample(ctx context.Context) (Sample, time.Duration, error) {
	if failure := s.failed[s.name]; failure != nil {
		return Sample{}, 0, failure
	}
	selection := append(s.alone(), fmt.Sprintf("-test.benchtime=%dx", s.iterations))
	if s.needsCompany {
		selection = []string{"-test.bench=" + s.pattern, "-test.benchtime=" + s.turn.String()}
	}
	t, err := s.run(ctx, append(selection, "-test.count=2")...)
	if err != nil {
		return Sample{}, 0, err
	}
	failure, own := s.newFailure(t, s.name), t.find(s.name)
	if failure == nil && own != nil && len(own.results) == 2 {
		return own.results[1], t.wall, nil
	}
	// What bench.Run has judged is a failure in any company.
	isJudged := own != nil && own.outcome != ""
	if !s.needsCompany && !isJudged && !t.timedOut && s.failsForBeingAlone(ctx) {
		s.needsCompany = true
		return s.sample(ctx)
	}
	if failure == nil {
		return Sample{}, t.wall, nil // it has skipped
	}
	s.failed[s.name] = failure
	return Sample{}, 0, failure
}

// alone selects the benchmark, and not one whose name goes on after a slash.
func (s *sampler) alone() []string {
	return []string{"-test.bench=" + fresh.Pattern(s.name), "-test.skip=" + fresh.Pattern(s.name) + "/."}
}

// failsForBeingAlone repeats what discover did with success, but without the other benchmarks.
func (s *sampler) failsForBeingAlone(ctx context.Context) bool {
	t, err := s.run(ctx, append(s.alone(), "-test.benchtime=1x")...)
	if err != nil {
		return false
	}
	own := t.find(s.name)
	return own == nil || len(own.results) == 0 || s.newFailure(t, s.name) != nil
}

func (s *sampler) measure(ctx context.Context) (Sample, error) {
	sample, _, err := s.sample(ctx)
	return sample, err
}

// calibrate finds how many iterations fill a turn. The testing package would
// take that from a first call, which may be far quicker or slower than the rest.
func (s *sampler) calibrate(ctx context.Context) error {
	const mostGrowth, mostIterations = 10, 1_000_000_000
	for s.iterations = 1; ; {
		sample, wall, err := s.sample(ctx)
		if err != nil || sample.Elapsed == 0 || s.needsCompany {
			return err
		}
		if s.iterations == 1 {
			// Where a process is costly, fewer and longer turns use the time better.
			s.startUp = wall - 2*min(sample.Elapsed, wall/2)
			s.turn = max(s.turn, s.startUp/4)
		}
		untimed := (wall - 2*s.startUp) / 2 // a benchmark may stop its timer for most of each iteration
		cost := max(sample.Elapsed, untimed)
		fitting := int(min(float64(s.iterations)*float64(s.turn)/float64(cost), mostIterations))
		if fitting <= 3*s.iterations {
			s.iterations = max(fitting, 1)
			return nil
		}
		s.iterations = min(fitting, mostGrowth*s.iterations)
	}
}

// shareIterations gives two sides of like speed the same work, and so the same games.
func shareIterations(a, b *sampler) {
	fewer, more := min(a.iterations, b.iterations), max(a.iterations, b.iterations)
	if more <= 3*fewer {
		a.iterations, b.iterations = fewer, fewer
	}
}

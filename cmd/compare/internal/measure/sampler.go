package measure

import (
	"context"
	"time"

	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// A sampler times one benchmark of one side. A sample is what the test binary
// reports in a new process, so it is the testing package that counts the iterations.
type sampler struct {
	*testBinary
	name  string
	turn  time.Duration
	round int

	needsOthers  bool // it works only when the other benchmarks run too
	outlastsTurn bool // a sample has had just one iteration
	runsOnlyOnce bool // it fails when it is run again in the same process
}

func (s *sampler) measure(ctx context.Context) (Sample, error) {
	s.round++
	return s.sample(ctx)
}

// sample runs the benchmark a second time only if the first had one iteration, which may be a cold call.
func (s *sampler) sample(ctx context.Context) (Sample, error) {
	if failure := s.failed[s.name]; failure != nil {
		return Sample{}, failure
	}
	runsTwice := s.outlastsTurn && !s.runsOnlyOnce
	t, err := s.runTurn(ctx, runsTwice)
	if err != nil {
		return Sample{}, err
	}
	failure, own := s.newFailure(t, s.name), t.runOf(s.name)
	if failure == nil && len(own.results) > 0 {
		first, last := own.results[0], own.results[len(own.results)-1]
		if first.Games > 1 {
			return first, nil
		}
		if s.outlastsTurn {
			return last, nil
		}
		s.outlastsTurn = true
		return s.sample(ctx)
	}

	// A time-out, and what bench.Run has judged, are failures however the benchmark was run.
	mayBeOurDoing := own.outcome == "" && !t.timedOut
	switch {
	case mayBeOurDoing && runsTwice && (len(own.results) > 0 || s.needsOthers):
		s.runsOnlyOnce = true
	case mayBeOurDoing && !s.needsOthers && !s.worksAlone(ctx, "1x"):
		s.needsOthers = true
	case failure == nil:
		return Sample{}, nil // it has skipped
	default:
		s.failed[s.name] = failure
	}
	return s.sample(ctx)
}

func (s *sampler) runTurn(ctx context.Context, twice bool) (transcript, error) {
	args := s.alone()
	if s.needsOthers {
		args = []string{"-test.bench=" + s.pattern}
	}
	if twice {
		args = append(args, "-test.count=2")
	}
	return s.run(ctx, s.round, append(args, "-test.benchtime="+s.turn.String())...)
}

// alone selects the benchmark, and not one whose name goes on after a slash.
func (s *sampler) alone() []string {
	return []string{"-test.bench=" + fresh.Pattern(s.name), "-test.skip=" + fresh.Pattern(s.name) + "/."}
}

// worksAlone reports whether the benchmark gives a result, and no failure, when no other benchmark runs.
func (s *sampler) worksAlone(ctx context.Context, benchtime string) bool {
	t, err := s.run(ctx, s.round, append(s.alone(), "-test.benchtime="+benchtime)...)
	return err == nil && len(t.runOf(s.name).results) > 0 && s.newFailure(t, s.name) == nil
}

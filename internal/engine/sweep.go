package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/run/history"
)

// A Sweep has the fields of harness.Sweep. It is a count if Failed is set, and otherwise a proof.
type Sweep struct {
	Solver        Solver
	Jobs          int
	Shard, Shards int
	Progress      func(checked int, left time.Duration)
	Failed        func(*Failure)
	Resume        int

	// Known, if set, may explain the first failure of a count. It returns nil to leave that to the tracer.
	Known func(context.Context, Result) *Failure

	checked int
	slowest []Result
}

// RunAt runs a sweep that a test has asked for. It returns the first failure, and
// why it stopped if that is another cause.
func (s *Sweep) RunAt(ctx context.Context, site fresh.Site) (*Failure, error) {
	w, err := s.start()
	if err != nil {
		return nil, err
	}
	if fresh.IsChild() {
		return serve(site, s.Solver, true, w.prove)
	}
	// The limit holds for tests, and is lifted before benchmarks run.
	if !site.IsBenchmark() {
		w.pace.testLimit, _ = time.ParseDuration(fresh.TestFlag("timeout"))
	}
	if s.Failed != nil {
		origin := site.Origin()
		origin.Rerun, origin.Patient = nil, nil // a fresh process makes no count
		return w.count(ctx, origin)
	}
	seen, err := w.prove(ctx)
	if seen == nil {
		return nil, err
	}
	w.search.Shrink, w.search.Diagnose = true, true
	return w.search.Explain(ctx, *seen, site.Origin()), nil
}

// Count is RunAt for the command, which knows its solver's origin. It needs Failed.
func (s *Sweep) Count(ctx context.Context, origin fresh.Origin) (*Failure, error) {
	w, err := s.start()
	if err != nil {
		return nil, err
	}
	return w.count(ctx, origin)
}

func (s *Sweep) start() (*sweeper, error) {
	s.checked, s.slowest = 0, nil
	shard, err := s.shard()
	if err != nil {
		return nil, err
	}
	s.checked = s.Resume
	return &sweeper{
		Sweep: s, shard: shard, jobs: jobsWithin(s.Jobs),
		search: &Search{Solver: s.Solver, thorough: true, cheap: true},
		slow:   newSlowInputs(shard.Size() - s.Resume),
		before: new(history.History),
	}, nil
}

// Checked is how many inputs of the shard the last Run covered, Resume included.
func (s *Sweep) Checked() int { return s.checked }

// Slowest returns the inputs that took longest, slowest first, after a run without a failure.
func (s *Sweep) Slowest() []Result { return s.slowest }

// shard also checks the other fields.
func (s *Sweep) shard() (game.Shard, error) {
	shard := game.Shard{Index: s.Shard, Count: s.Shards}
	if shard == (game.Shard{}) {
		shard = game.Shard{Index: 1, Count: 1}
	}
	if !shard.Valid() {
		return shard, fmt.Errorf("there is no shard %v: Shard runs from 1 to Shards", shard)
	}
	if s.Resume != 0 && s.Failed == nil {
		return shard, fmt.Errorf("cannot resume after %d inputs without Failed, since only a count takes them in order", s.Resume)
	}
	if s.Resume < 0 || s.Resume > shard.Size() {
		return shard, fmt.Errorf("cannot resume after %d inputs: the shard has %d", s.Resume, shard.Size())
	}
	if reason := s.Solver.declines(game.InputDice); reason != nil {
		return shard, fmt.Errorf("%s cannot be swept, since the inputs have ten dice: %w", s.Solver.Name, reason)
	}
	return shard, nil
}

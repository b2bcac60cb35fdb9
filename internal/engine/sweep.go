package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// A Sweep runs a solver on a shard of the inputs. The first fields are those of harness.Sweep.
type Sweep struct {
	Solver        Solver
	Jobs          int
	Shard, Shards int
	Progress      func(checked int, left time.Duration)

	// These are for Prove.
	Deadline time.Time // of go test, or zero
	GoesOn   func()    // if set, it is told that the games of YUTDIFF_DICE have passed

	// These are for Count.
	Failed func(*Failure)
	Resume int // how many inputs an earlier count had checked
	// Known, if set, may explain the first failure. It returns nil to leave that to the tracer.
	Known func(context.Context, Result) *Failure

	checked int
	slowest []Result
}

// Prove stops at the first failure, and returns it as a *Failure. Any other error says why it stopped.
func (s *Sweep) Prove(ctx context.Context, site fresh.Site) error {
	w, err := s.start()
	if err != nil {
		return err
	}
	w.search.Shrink, w.search.Diagnose = true, true
	return w.search.RunAt(ctx, site, w.prove)
}

// Count takes the inputs in order, and passes every failure to Failed. It returns
// the first, and why it stopped if that is another cause.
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
		search: &Search{Solver: s.Solver, Deadline: s.Deadline, thorough: true, cheap: true},
		slow:   newSlowInputs(shard.Size() - s.Resume),
	}, nil
}

// Checked is how many inputs of the shard the last run covered, Resume included.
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
	if reason := s.Solver.Declines(game.InputDice); reason != nil {
		return shard, fmt.Errorf("%s cannot be swept, since the inputs have ten dice: %w", s.Solver.Name, reason)
	}
	return shard, nil
}

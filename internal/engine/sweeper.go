package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// A sweeper is one run of a Sweep.
type sweeper struct {
	*Sweep
	shard  game.Shard
	jobs   int
	search *Search // keeps the games that are done, and explains the first failure
	table  game.Table
	pace   pace
	slow   slowInputs
}

// prove runs course after course, up to the first failure.
func (w *sweeper) prove(ctx context.Context) (*Sighting, error) {
	if seen, err := w.replay(ctx); seen != nil || err != nil {
		return seen, w.incomplete(err)
	}
	w.table = game.True.Table(w.jobs)

	courses := []course{listed(suite.Inputs()), inOneJob(wrapAround(shortPeriod))}
	if w.shard.Index == 1 {
		courses = append(courses, inOneJob(wrapAround(longPeriod)))
	}
	for _, c := range append(courses, spreadOver(w.shard)) {
		for r := range w.rounds(ctx, c, 0) {
			if failures := slices.Concat(r.failures, r.beyond); len(failures) > 0 {
				return new(w.sightingOf(c, 0, r, failures[0])), nil
			}
			if err := w.afterRound(c, r); err != nil {
				return nil, w.incomplete(err)
			}
		}
		c.addTo(w.search.history(), 0, c.size)
	}
	seen, err := w.timeAgain(ctx)
	return seen, w.incomplete(err)
}

// replay runs the games of YUTDIFF_DICE.
func (w *sweeper) replay(ctx context.Context) (*Sighting, error) {
	games, err := cases.FromEnvironment()
	if err != nil {
		return nil, err
	}
	seen, err := w.search.FirstFailure(ctx, games)
	if seen == nil && w.search.Passed() > 0 && w.GoesOn != nil {
		w.GoesOn()
	}
	return seen, err
}

// count takes the inputs in order, and passes every failure to Failed. Only the first is explained.
//
// If it is cut short, a failure may have been seen beyond the inputs that it has
// counted. That one is returned if it is the first, but not passed to Failed.
func (w *sweeper) count(ctx context.Context, origin fresh.Origin) (first *Failure, err error) {
	w.table = game.True.Table(w.jobs)
	c := inOrder(w.shard)
	for r := range w.rounds(ctx, c, w.Resume) {
		for _, failed := range r.failures {
			if first != nil {
				w.Failed(Unexplained(failed.result))
				continue
			}
			first = w.explainCounted(ctx, c, r, failed, origin)
			w.Failed(first)
		}
		if first == nil && len(r.beyond) > 0 {
			first = w.explainCounted(ctx, c, r, r.beyond[0], origin)
		}
		if err := w.afterRound(c, r); err != nil {
			return first, w.incomplete(err)
		}
	}
	if first != nil {
		return first, nil
	}
	c.addTo(w.search.history(), w.Resume, c.size)
	seen, err := w.timeAgain(ctx)
	if seen != nil {
		first = w.search.Explain(ctx, *seen, origin)
		w.Failed(first)
	}
	return first, w.incomplete(err)
}

// explainCounted prefers an explanation that Known already has.
func (w *sweeper) explainCounted(ctx context.Context, c course, r round, failed failedInput, origin fresh.Origin) *Failure {
	if w.Known != nil {
		if known := w.Known(ctx, failed.result); known != nil {
			return known
		}
	}
	return w.search.Explain(ctx, w.sightingOf(c, w.Resume, r, failed), origin)
}

// sightingOf takes the position from which the course was run.
func (w *sweeper) sightingOf(c course, from int, r round, failed failedInput) Sighting {
	c.addTo(w.search.history(), from, failed.position)
	if w.jobsOn(c) > 1 { // another job may have played a later game first, and left the state behind
		c.addTo(w.search.history(), failed.position+1, r.reached)
	}
	return Sighting{Result: failed.result, Past: w.search.history().Past(), Jobs: w.jobsOn(c)}
}

// afterRound takes in how far a round has come. Its error ends the sweep.
func (w *sweeper) afterRound(c course, r round) error {
	w.pace.spent += r.elapsed
	if !c.isOneJob { // the streaks of one job are far cheaper than other games
		w.pace.add(r.calls, r.elapsed)
	}
	if c.isShard {
		w.checked = r.end
		w.slow.add(r.slow)
	}
	left := w.shard.Size() - w.checked
	if c.isShard && w.Progress != nil {
		w.Progress(w.checked, w.pace.timeFor(left))
	}
	return cmp.Or(r.stopped, w.pace.checkDeadline(w.Deadline, w.shard, left))
}

func (w *sweeper) incomplete(cause error) error {
	if cause == nil {
		return nil
	}
	return &call.Incomplete{Checked: w.checked, Inputs: w.shard.Size(), Cause: cause}
}

package diagnose

import (
	"iter"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/suite"
)

const (
	// batchSize is fixed, so that the diagnosis does not depend on the number of jobs.
	batchSize = 4
	// trialRuns is how many fresh outputs must hinge on the faults of an
	// explanation, and leastTrials how many on each.
	trialRuns, leastTrials = 8, 3
	// refitRuns are kept back, to test a new explanation if the last stage refutes this one.
	refitRuns = 9
	// fittedTier is how much of the suite is run before a search for several faults.
	fittedTier = 40
	// poolSize is how many random inputs the last stage chooses from.
	poolSize = 2000
)

// separatingInputs returns inputs on which rivals differ from the leader. It
// returns none when only the runs for the trial are left.
func (q *inquiry) separatingInputs() []game.Input {
	leader := q.candidates[0]
	rivals := slices.DeleteFunc(slices.Clone(q.candidates), func(m model) bool { return m.game.SameMoves(leader.game) })
	runsForTrial := leastTrials * len(leader.faults)
	if len(rivals) == 0 || q.runsLeft < batchSize+runsForTrial {
		return nil
	}
	// Rivals differ most often where the leader's own faults show.
	var pool []game.Input
	for _, f := range leader.faults {
		pool = append(pool, q.exposure(leader, newModel(leader.without(f))).sample...)
	}
	pool = append(pool, q.randomInputs(200)...)
	if inputs := q.refutingInputs(rivals, pool, batchSize); len(inputs) > 0 {
		return inputs
	}
	// The rest differ rarely or never, which only their whole tables can show.
	for _, rival := range rivals {
		if !q.mayComputeTable() {
			break
		}
		if rival.faults.named() == 0 && !scrutinyOf(leader).thorough {
			continue // it will not be listed
		}
		if inputs := q.refutingInputs(rivals, q.exposure(leader, rival).sample, batchSize); len(inputs) > 0 {
			return inputs
		}
	}
	return nil
}

func (q *inquiry) mayComputeTable() bool {
	return q.tables.computed < maxTables && q.work.Load() <= totalWork && q.ctx.Err() == nil
}

// refutingInputs picks up to limit fresh inputs of a pool by greedy set cover:
// on each, the leader differs from the most rivals that are still standing.
func (q *inquiry) refutingInputs(rivals []model, pool []game.Input, limit int) (picked []game.Input) {
	// A rival counts for more the more often it differs, up to this many times.
	const heaviest = 4
	pool = q.fresh(pool)
	differsAt := q.whereRivalsDiffer(rivals, pool)
	for len(picked) < limit && len(pool) > 0 {
		gains := make([]int, len(pool))
		for _, indexes := range differsAt {
			for _, i := range indexes {
				gains[i] += min(len(indexes), heaviest)
			}
		}
		best := slices.Index(gains, slices.Max(gains))
		if gains[best] == 0 {
			break
		}
		picked = append(picked, pool[best])
		differsAt = slices.DeleteFunc(differsAt, func(indexes []int) bool { return slices.Contains(indexes, best) })
	}
	return picked
}

// whereRivalsDiffer returns, for each rival, the indexes of the pool at which it
// differs from the leader. It looks at a chunk at a time, until the work allowed is done.
func (q *inquiry) whereRivalsDiffer(rivals []model, pool []game.Input) [][]int {
	const chunkSize = 125
	leader := q.candidates[0]
	solve := func(in game.Input) *game.Solution { return leader.game.Solve(in.Dice()) }
	differsAt := make([][]int, len(rivals))
	enough := q.work.Load() + poolWork
	for from := 0; from < len(pool) && q.work.Load() < enough; from += chunkSize {
		chunk := pool[from:min(from+chunkSize, len(pool))]
		solutions := parallel.Map(chunk, q.jobs, solve)
		parallel.Each(len(rivals), q.jobs, func(rival int) {
			q.try(rivals[rival], leader, func(v *game.Variant) {
				for i, solution := range solutions {
					if !solution.Answers(v, solution.Answer()) {
						differsAt[rival] = append(differsAt[rival], from+i)
					}
				}
			})
		})
	}
	return differsAt
}

// trialInputs returns fresh inputs whose outputs hinge on each of the leader's
// faults, with the simplest input that it gets wrong. It reports false if a
// fault shows too rarely to be tested, or too few runs are left.
func (q *inquiry) trialInputs() (inputs []game.Input, simplest game.Input, testable bool) {
	leader := q.candidates[0]
	trialsEach := max(trialRuns/len(leader.faults), leastTrials)
	testable = true
	for _, f := range leader.faults {
		e := q.exposure(leader, newModel(leader.without(f)))
		wanted := max(trialsEach-q.confirmed[f.ID], 0)
		inputs = append(inputs, first(q.fresh(e.sample), wanted)...)
		if e.inputs <= 1 { // one input in all could match by chance
			testable = false
		}
	}
	wrong := q.exposure(leader, newModel(nil))
	inputs = append(inputs, wrong.simplest)
	if len(inputs) > q.runsLeft || wrong.inputs == 0 {
		return nil, 0, false
	}
	return inputs, wrong.simplest, testable
}

// first returns up to n items.
func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }

// furtherInputs yields batches of inputs that would show a fault that the leader lacks.
func (q *inquiry) furtherInputs() iter.Seq[[]game.Input] {
	leader := q.candidates[0]
	scrutiny := scrutinyOf(leader)
	stages := []func() []game.Input{
		func() []game.Input { return suite.Inputs()[:scrutiny.suiteInputs] },
	}
	if scrutiny.thorough {
		stages = append(stages, q.inputsForHiddenFaults, func() []game.Input { return q.randomInputs(q.spareRuns()) })
	}
	return func(yield func([]game.Input) bool) {
		for _, stage := range stages {
			if q.stopped || q.spareRuns() == 0 {
				return
			}
			if !yield(first(q.fresh(stage()), q.spareRuns())) {
				return
			}
		}
	}
}

func (q *inquiry) spareRuns() int { return max(q.runsLeft-refitRuns, 0) }

// inputsForHiddenFaults aims at the faults that could hide under the leader's,
// which the suite does not do, since it was made for the true rules.
func (q *inquiry) inputsForHiddenFaults() []game.Input {
	leader := q.candidates[0]
	if !leader.game.HasTable() || q.brief {
		return nil
	}
	hiding := q.completions(leader, edits())
	pool := slices.Concat(suite.Inputs()[:suite.CommonTier], q.randomInputs(poolSize))
	return q.refutingInputs(hiding, pool, q.spareRuns())
}

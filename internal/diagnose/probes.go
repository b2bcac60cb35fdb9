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
	if len(rivals) == 0 || q.runsLeft < batchSize+leastTrials*len(leader.faults) {
		return nil
	}
	// Rivals differ most often where the leader's own faults show.
	var pool []game.Input
	for _, f := range leader.faults {
		pool = append(pool, q.exposure(leader, newModel(leader.without(f))).sample...)
	}
	if inputs := q.refutingInputs(rivals, append(pool, q.randomInputs(200)...), batchSize); len(inputs) > 0 {
		return inputs
	}
	// The rest differ rarely or never, which only their whole tables can show.
	for _, rival := range rivals {
		if q.tables.computed >= maxTables || q.work.Load() > totalWork || q.ctx.Err() != nil {
			break
		}
		if leader.faults.String() == commonest && rival.faults.named() == 0 { // it will not be listed
			continue
		}
		if inputs := q.refutingInputs(rivals, q.exposure(leader, rival).sample, batchSize); len(inputs) > 0 {
			return inputs
		}
	}
	return nil
}

// refutingInputs picks up to limit fresh inputs of a pool by greedy set cover:
// on each, the leader differs from the most rivals that are still standing.
func (q *inquiry) refutingInputs(rivals []model, pool []game.Input, limit int) (picked []game.Input) {
	// A rival counts for more the more often it differs, up to this many times.
	const heaviest = 4
	// The pool is looked at this much at a time, until the work allowed is done.
	const chunk = 125
	leader := q.candidates[0]
	pool = slices.DeleteFunc(slices.Clone(pool), func(in game.Input) bool { return !q.isFresh(in) })
	differsAt, stop := make([][]int, len(rivals)), q.work.Load()+poolWork
	for from := 0; from < len(pool) && q.work.Load() < stop; from += chunk {
		solutions := parallel.Map(pool[from:min(from+chunk, len(pool))], q.jobs, func(in game.Input) *game.Solution { return leader.game.Solve(in.Dice()) })
		parallel.Each(len(rivals), q.jobs, func(i int) {
			q.try(rivals[i], leader, func(v *game.Variant) {
				for at, solution := range solutions {
					if !solution.Answers(v, solution.Answer()) {
						differsAt[i] = append(differsAt[i], from+at)
					}
				}
			})
		})
	}
	for len(picked) < limit {
		gains := make([]int, len(pool))
		for _, ats := range differsAt {
			for _, at := range ats {
				gains[at] += min(len(ats), heaviest)
			}
		}
		if len(pool) == 0 || slices.Max(gains) == 0 {
			break
		}
		best := slices.Index(gains, slices.Max(gains))
		picked = append(picked, pool[best])
		differsAt = slices.DeleteFunc(differsAt, func(ats []int) bool { return slices.Contains(ats, best) })
	}
	return picked
}

// trialInputs returns fresh inputs whose outputs hinge on each of the leader's
// faults, with the simplest input that it gets wrong. It reports false if a
// fault shows too rarely to be tested, or too few runs are left.
func (q *inquiry) trialInputs() (inputs []game.Input, simplest game.Input, testable bool) {
	leader := q.candidates[0]
	testable = true
	for _, f := range leader.faults {
		e := q.exposure(leader, newModel(leader.without(f)))
		fresh := slices.DeleteFunc(slices.Clone(e.sample), func(in game.Input) bool { return !q.isFresh(in) })
		wanted := max(trialRuns/len(leader.faults), leastTrials) - q.confirmed[f.ID]
		inputs = append(inputs, fresh[:min(max(wanted, 0), len(fresh))]...)
		testable = testable && e.inputs > 1 // one input in all could match by chance
	}
	wrong := q.exposure(leader, newModel(nil))
	if inputs = append(inputs, wrong.simplest); len(inputs) > q.runsLeft || wrong.inputs == 0 {
		return nil, 0, false
	}
	return inputs, wrong.simplest, testable
}

// furtherInputs yields batches of inputs that would show a fault that the leader lacks.
func (q *inquiry) furtherInputs() iter.Seq[[]game.Input] {
	return func(yield func([]game.Input) bool) {
		leader := q.candidates[0]
		spare := func() int { return max(q.runsLeft-refitRuns, 0) }
		offer := func(inputs []game.Input) bool {
			inputs = slices.DeleteFunc(inputs, func(in game.Input) bool { return !q.isFresh(in) })
			return !q.stopped && yield(inputs[:min(len(inputs), spare())]) && spare() > 0
		}
		if leader.faults.String() == commonest {
			const fewMore = 12
			offer(suite.Inputs()[:suite.NamedTier+fewMore])
			return
		}
		if !offer(suite.Inputs()[:fittedTier]) {
			return
		}
		// The suite was made for the true rules, so aim at the faults that could hide under the leader's.
		if leader.game.HasTable() && !offer(q.refutingInputs(q.completions(leader, edits()), append(suite.Inputs()[:suite.CommonTier], q.randomInputs(poolSize)...), spare())) {
			return
		}
		offer(q.randomInputs(spare()))
	}
}

package diagnose

import (
	"runtime"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/suite"
)

const (
	// batchSize is fixed, so that the diagnosis does not depend on the number of jobs.
	batchSize = 4
	// maxTables keeps the comparing of whole tables to a second or two.
	maxTables    = 24
	randomProbes = 100
)

// telling returns inputs that tell the living hypotheses apart: first the
// rivals, then the leader from itself with a second fault. It returns none
// when only the runs for the trial are left.
func (q *inquiry) telling() []game.Input {
	limit := min(batchSize, q.runsLeft-trialRuns)
	if limit <= 0 {
		return nil
	}
	if q.probes == nil {
		q.probes = suite.Inputs()[:suite.CommonTier]
		for range randomProbes {
			q.probes = append(q.probes, game.InputOf(gen.Mixed(q.random, game.InputDice)))
		}
	}
	rivals := rivalsAmong(q.alive)
	if inputs := q.splitting(rivals, limit); len(inputs) > 0 {
		return inputs
	}
	q.probeFromTables(rivals)
	if inputs := q.splitting(rivals, limit); len(inputs) > 0 {
		return inputs
	}
	return q.splitting(q.alive, limit)
}

// probeFromTables adds probes where the leader and a rival differ, however
// rarely that is. One round of probes often settles many rivals, so it stops
// at the first few that differ.
func (q *inquiry) probeFromTables(rivals []*hypothesis) {
	leader, differing := rivals[0], 0
	for _, h := range rivals[1:] {
		switch {
		case h.comparedTo == leader:
		case h.game.SameMoves(leader.game):
			h.comparedTo, h.twin = leader, true
		case q.tables < maxTables && differing < batchSize:
			fresh, total := q.sample(q.tableOfLeader(), q.table(h.game), batchSize)
			h.comparedTo, h.twin = leader, total == 0
			q.probes = append(q.probes, fresh...)
			differing += min(total, 1)
		}
	}
}

// splitting picks up to limit probes, each of which separates the most pairs of
// hypotheses that those before it leave together.
func (q *inquiry) splitting(among []*hypothesis, limit int) []game.Input {
	if len(among) < 2 {
		return nil
	}
	parallel.Each(len(among), runtime.GOMAXPROCS(0), func(i int) {
		h := among[i]
		for _, in := range q.probes[len(h.predictions):] {
			h.predictions = append(h.predictions, h.game.Answer(in.Dice()))
		}
	})
	var picked []game.Input
	groups := make([]int, len(among))
	together := len(among) * (len(among) - 1) / 2
	for len(picked) < limit {
		best, bestGroups := -1, groups
		for probe := range q.probes {
			if refined, left := refine(groups, among, probe); left < together {
				best, bestGroups, together = probe, refined, left
			}
		}
		if best < 0 {
			break
		}
		picked, groups = append(picked, q.probes[best]), bestGroups
	}
	return picked
}

// refine splits each group by what its members predict for a probe, and counts
// the pairs that still share a group.
func refine(groups []int, among []*hypothesis, probe int) (refined []int, together int) {
	numbers := map[[2]int]int{}
	sizes := make([]int, len(among))
	refined = make([]int, len(among))
	for i, h := range among {
		key := [2]int{groups[i], h.predictions[probe]}
		number, ok := numbers[key]
		if !ok {
			number = len(numbers)
			numbers[key] = number
		}
		refined[i] = number
		together += sizes[number]
		sizes[number]++
	}
	return refined, together
}

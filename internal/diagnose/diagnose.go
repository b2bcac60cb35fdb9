// Package diagnose names the misread rule behind a program's wrong answers.
//
// It keeps the explanations that reproduce every output seen, asks for inputs
// that tell them apart, and then makes the survivor predict outputs that played
// no part in choosing it. A wrong diagnosis is worse than none, so whatever
// fails any of this gets only Hints.
package diagnose

import (
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
)

// MaxRuns is the most inputs that Diagnose asks for.
const MaxRuns = 36

// trialRuns of those are kept for the final test.
const trialRuns = 8

// An Observation is a number that the program printed.
type Observation struct {
	Input game.Input
	Got   int
}

// Want is the right answer.
func (o Observation) Want() int { return int(faults.Truth()[o.Input]) }

// constant reports whether the outputs, if there are any, are all the same.
func constant(seen []Observation) bool {
	return !slices.ContainsFunc(seen, func(o Observation) bool { return o.Got != seen[0].Got })
}

// Ask runs the program on some inputs. It reports false if a run gave no number.
type Ask func(inputs []game.Input) ([]Observation, bool)

// A Diagnosis is an account of a program that has stood a test.
type Diagnosis struct {
	// Explanations could not be told apart. The likeliest comes first.
	Explanations []Explanation
	Outputs      int         // how many the program gave; each explanation reproduces them all
	Simplest     Observation // the simplest input that exposes the first explanation
}

// Diagnose explains the outputs seen, of which at least one is wrong, or returns nil.
func Diagnose(seen []Observation, ask Ask) *Diagnosis {
	// A few broken boards always score 0, but so does a program that never saw
	// the dice or never stored its best, and those are far likelier.
	if constant(seen) {
		return nil
	}
	q := &inquiry{ask: ask, alive: fitting(seen), seen: map[game.Input]int{}, runsLeft: MaxRuns, random: gen.Seeded(1)}
	for _, o := range seen {
		q.seen[o.Input] = o.Got
	}
	for len(q.alive) > 0 {
		if inputs := q.telling(); len(inputs) > 0 {
			q.run(inputs)
			continue
		}
		leader := q.alive[0]
		inputs, simplest, ok := q.trial(leader)
		if !ok {
			return nil
		}
		if q.run(inputs); slices.Contains(q.alive, leader) {
			return &Diagnosis{q.explanations(), len(q.seen), Observation{simplest, q.seen[simplest]}}
		}
	}
	return nil
}

// An inquiry is a diagnosis under way.
type inquiry struct {
	ask      Ask
	alive    []*hypothesis // simplest first; the first is the leader
	seen     map[game.Input]int
	runsLeft int
	random   *rand.Rand

	probes      []game.Input // inputs worth asking for
	tables      int          // how many have been computed
	tabled      *hypothesis
	leaderTable game.Table // of tabled
}

func (q *inquiry) run(inputs []game.Input) {
	q.runsLeft -= len(inputs)
	outputs, ok := q.ask(inputs)
	for _, o := range outputs {
		q.seen[o.Input] = o.Got
	}
	q.alive = slices.DeleteFunc(q.alive, func(h *hypothesis) bool { return !ok || !h.fits(outputs) })
}

func (q *inquiry) table(g *game.Game) game.Table {
	q.tables++
	return g.Table(runtime.GOMAXPROCS(0))
}

func (q *inquiry) tableOfLeader() game.Table {
	if q.tabled != q.alive[0] {
		q.tabled, q.leaderTable = q.alive[0], q.table(q.alive[0].game)
	}
	return q.leaderTable
}

// trial returns fresh inputs whose outputs hinge on each of the leader's
// faults, and the simplest input that it gets wrong. It reports false if there
// is too little to test, or too few runs are left to test it.
func (q *inquiry) trial(leader *hypothesis) (inputs []game.Input, simplest game.Input, ok bool) {
	table := q.tableOfLeader()
	for simplest = range table.Differences(faults.Truth()) {
		break
	}
	if _, seen := q.seen[simplest]; !seen {
		inputs = append(inputs, simplest)
	}
	each := (min(trialRuns, q.runsLeft) - len(inputs)) / len(leader.faults)
	for i := range leader.faults {
		without := faults.Truth()
		if len(leader.faults) == 2 {
			without = q.table(faults.Game(leader.faults[1-i]))
		}
		const convincing = 3
		fresh, total := q.sample(table, without, max(each, convincing))
		// One input in all could match by chance.
		if total < 2 || len(fresh) > each {
			return nil, 0, false
		}
		inputs = append(inputs, fresh...)
	}
	slices.Sort(inputs)
	return slices.Compact(inputs), simplest, len(inputs) <= q.runsLeft
}

// sample draws up to n unseen inputs on which two tables differ, and counts all
// on which they do.
func (q *inquiry) sample(a, b game.Table, n int) (fresh []game.Input, total int) {
	differing := slices.Collect(a.Differences(b))
	for i := 0; i < len(differing) && len(fresh) < n; i++ {
		pick := i + q.random.IntN(len(differing)-i)
		differing[i], differing[pick] = differing[pick], differing[i]
		if _, seen := q.seen[differing[i]]; !seen {
			fresh = append(fresh, differing[i])
		}
	}
	return fresh, len(differing)
}

// explanations lists the rivals, less the pairs that merely restate a single fault.
func (q *inquiry) explanations() []Explanation {
	leader := q.alive[0]
	var listed []Explanation
	for _, h := range rivalsAmong(q.alive) {
		if restates := h.comparedTo == leader && h.twin && len(h.faults) > len(leader.faults); !restates {
			listed = append(listed, h.faults)
		}
	}
	return listed
}

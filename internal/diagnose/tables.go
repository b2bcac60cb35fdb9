package diagnose

import (
	"iter"
	"slices"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
)

// maxTables keeps the comparing of rivals' whole tables to a second or two.
const maxTables = 20

// An exposure is the inputs on which two models differ.
type exposure struct {
	inputs   int
	simplest game.Input
	sample   []game.Input // a few of them, drawn evenly
}

// exposure compares a model with another, and remembers the result.
func (q *inquiry) exposure(m, other model) exposure {
	const sampleSize = 32
	key := [2]string{m.faults.String(), other.faults.String()}
	e, known := q.exposures[key]
	if known {
		return e
	}
	all := slices.Collect(q.differences(m.game, other.game))
	e.inputs = len(all)
	if e.inputs > 0 {
		e.simplest = all[0]
	}
	// This is the start of a Fisher-Yates shuffle.
	for i := range min(sampleSize, len(all)) {
		pick := i + q.random.IntN(len(all)-i)
		all[i], all[pick] = all[pick], all[i]
		e.sample = append(e.sample, all[i])
	}
	q.exposures[key] = e
	return e
}

// differences yields the inputs on which two games differ, simplest first: all
// of them if both have tables, and otherwise those of a sample.
func (q *inquiry) differences(g, other *game.Game) iter.Seq[game.Input] {
	if g.HasTable() && other.HasTable() {
		q.work.Add(tableWork)
		return q.tables.of(g, q.jobs).Differences(q.tables.compute(other, q.jobs))
	}
	return func(yield func(game.Input) bool) {
		for _, in := range faults.Sample() {
			if q.ctx.Err() != nil {
				return
			}
			agree := other.Answers(in.Dice(), g.Answer(in.Dice()))
			if !agree && !yield(in) {
				return
			}
		}
	}
}

// A tableCache keeps the table of the leader, which is compared again and again.
type tableCache struct {
	game     *game.Game
	table    game.Table
	computed int
}

func (c *tableCache) of(g *game.Game, jobs int) game.Table {
	if c.game == nil || !c.game.SameMoves(g) {
		c.game, c.table = g, c.compute(g, jobs)
	}
	return c.table
}

func (c *tableCache) compute(g *game.Game, jobs int) game.Table {
	c.computed++
	return g.Table(jobs)
}

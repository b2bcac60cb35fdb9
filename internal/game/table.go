package game

import (
	"sync/atomic"

	"github.com/yutdiff/yutdiff/internal/parallel"
)

// The table is computed backwards, from the last die to the first, for all
// 125 choices of the last three dice at once.
const (
	tailDice = 3
	tails    = MaxDie * MaxDie * MaxDie
	headDice = InputDice - tailDice
)

// A row is what one position is worth for each tail, padded to whole vectors.
type row [128]int16

// Table computes the answer to every input, on up to jobs goroutines. The game
// must be one that HasTable.
func (g *Game) Table(jobs int) Table {
	t := tabulation{floor: int16(g.giveUp())}
	var rows []row
	// Clearing 20 MB takes about as long as unrolling the game, so do both at once.
	parallel.Each(2, jobs, func(task int) {
		if task == 0 {
			t.layers = g.layers()
			rows = t.tailRows(g, jobs)
		} else {
			t.answers = make(Table, NumInputs)
		}
	})

	// The die before the tail splits the work; each goroutine reuses one set of rows.
	var taken atomic.Int32
	parallel.Each(min(jobs, MaxDie), jobs, func(int) {
		var scratch [headDice][]row
		for turn := range scratch {
			scratch[turn] = make([]row, len(t.layers[turn].positions))
		}
		for {
			die := int(taken.Add(1)) - 1
			if die >= MaxDie {
				return
			}
			t.prepend(headDice-1, die, rows, &scratch, 0, tails)
		}
	})
	return t.answers
}

type tabulation struct {
	layers  *[InputDice]layer
	floor   int16 // what a position without options is worth
	answers Table
}

// prepend puts a die in front of dice whose rows are known, then does the same
// for every die before it. input numbers the known dice, and weight is what
// this turn's die counts for in that number.
func (t *tabulation) prepend(turn, die int, later []row, scratch *[headDice][]row, input, weight int) {
	rows := scratch[turn]
	f := &t.layers[turn].byDie[die]
	input += die * weight
	if turn == 0 {
		relax(rows, later, f.counts, f.edges, 0) // no play at all answers 0
		copy(t.answers[input:], rows[0][:tails])
		return
	}
	relax(rows, later, f.counts, f.edges, t.floor)
	for earlier := range MaxDie {
		t.prepend(turn-1, earlier, rows, scratch, input, weight*MaxDie)
	}
}

// tailRows returns the row of each position that is three dice from the end.
func (t *tabulation) tailRows(g *Game, jobs int) []row {
	last := t.layers[InputDice-1].positions
	// one and two hold each position's worth for each last die, and for each last two.
	one := make([]int16, len(last)*MaxDie)
	if g.mistakes.IgnoresLastDie {
		last = nil // every position is then worth 0
	}
	inBlocks(len(last), jobs, func(from, to int) {
		var list optionList
		for i := from; i < to; i++ {
			for die := range MaxDie {
				best := t.floor
				for _, o := range g.options(&last[i], die+1, &list) {
					best = max(best, o.points)
				}
				one[i*MaxDie+die] = best
			}
		}
	})
	const pairs = MaxDie * MaxDie
	two := make([]int16, len(t.layers[InputDice-2].positions)*pairs)
	t.relaxShortRows(InputDice-2, one, MaxDie, jobs, func(i int) []int16 { return two[i*pairs:] })
	rows := make([]row, len(t.layers[headDice].positions))
	t.relaxShortRows(headDice, two, pairs, jobs, func(i int) []int16 { return rows[i][:] })
	return rows
}

// relaxShortRows is relax for rows too short to fill a vector. later holds width values
// a position, and target(i) receives that many for each die.
func (t *tabulation) relaxShortRows(turn int, later []int16, width, jobs int, target func(i int) []int16) {
	parallel.Each(MaxDie, jobs, func(die int) {
		f := &t.layers[turn].byDie[die]
		edges := f.edges
		for i, count := range f.counts {
			relaxOne(target(i)[die*width:][:width], edges[:count], t.floor, func(next int32) []int16 {
				return later[int(next)*width:]
			})
			edges = edges[count:]
		}
	})
}

// inBlocks splits 0 to n into one range for each job.
func inBlocks(n, jobs int, task func(from, to int)) {
	parallel.Each(jobs, jobs, func(job int) { task(n*job/jobs, n*(job+1)/jobs) })
}

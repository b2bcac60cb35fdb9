package main

import (
	"cmp"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

// A moveKey numbers a move in context.
type moveKey uint16

const (
	contextsPerMove = game.NumSquares + 1
	numMoveKeys     = game.NumSquares * game.MaxDie * contextsPerMove
	blockSize       = 3125
)

func keyOf(c game.MoveInContext) moveKey {
	return (moveKey(c.From)*game.MaxDie+moveKey(c.Die-1))*contextsPerMove + moveKey(c.Other)
}

// A census records which moves in context every input needs, and which inputs earn the most.
type census struct {
	blocks []block
	moves  []game.MoveInContext // those that some input needs
	// byMerit lists all inputs, those that need the most and rarest moves first.
	byMerit    []game.Input
	shortlists *shortlists
}

// A block packs the needs of blockSize inputs end to end.
type block struct {
	keys   []moveKey
	starts []int32
}

func (c *census) needs(in game.Input) []moveKey {
	b, i := &c.blocks[in/blockSize], in%blockSize
	return b.keys[b.starts[i]:b.starts[i+1]]
}

func takeCensus() *census {
	c := &census{blocks: make([]block, game.NumInputs/blockSize), shortlists: newShortlists()}
	parallel.Each(len(c.blocks), jobs, func(i int) {
		b := block{starts: make([]int32, 1, blockSize+1)}
		for offset := range blockSize {
			in := game.Input(i*blockSize + offset)
			survey := game.SurveyOf(in)
			c.shortlists.offer(in, &survey)
			for _, move := range survey.Needs {
				b.keys = append(b.keys, keyOf(move))
			}
			b.starts = append(b.starts, int32(len(b.keys)))
		}
		c.blocks[i] = block{slices.Clone(b.keys), b.starts}
	})

	var needers [numMoveKeys]int64
	for _, b := range c.blocks {
		for _, key := range b.keys {
			needers[key]++
		}
	}
	for from := range game.Finish {
		for die := uint8(1); die <= game.MaxDie; die++ {
			for other := range game.Nowhere + 1 {
				if move := (game.MoveInContext{From: from, Die: die, Other: other}); needers[keyOf(move)] > 0 {
					c.moves = append(c.moves, move)
				}
			}
		}
	}
	c.rank(&needers)
	return c
}

func (c *census) rank(needers *[numMoveKeys]int64) {
	// Integers, so that every processor ranks alike. The offset keeps one very
	// rare move from outweighing several fairly rare ones.
	const scale, offset = 1 << 36, 500
	merit := make([]int64, game.NumInputs)
	c.byMerit = make([]game.Input, game.NumInputs)
	for in := range game.Input(game.NumInputs) {
		c.byMerit[in] = in
		for _, key := range c.needs(in) {
			merit[in] += scale / (needers[key] + offset)
		}
	}
	slices.SortFunc(c.byMerit, func(a, b game.Input) int {
		return cmp.Or(cmp.Compare(merit[b], merit[a]), cmp.Compare(a, b))
	})
}

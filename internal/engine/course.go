package engine

import (
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/history"
)

// A course is inputs in the order in which a sweep takes them.
type course struct {
	size int
	at   func(position int) game.Input

	isShard  bool // these inputs count as checked, unlike those of the suite that come first
	isOneJob bool // the order of the inputs matters, so calls must not overlap
}

func (c course) inputs(from, to int) []game.Input {
	inputs := make([]game.Input, to-from)
	for i := range inputs {
		inputs[i] = c.at(from + i)
	}
	return inputs
}

// addTo notes the games between two positions, or as many of the last as a history keeps.
func (c course) addTo(h *history.History, from, to int) {
	firstKept := max(from, to-history.Capacity)
	h.Skip(firstKept - from)
	for position := firstKept; position < to; position++ {
		h.Add(c.at(position).Dice())
	}
}

func listed(inputs []game.Input) course {
	return course{size: len(inputs), at: func(position int) game.Input { return inputs[position] }}
}

func inOneJob(inputs []game.Input) course {
	c := listed(inputs)
	c.isOneJob = true
	return c
}

// inOrder takes a shard simplest first, so that one number says how far it has come.
func inOrder(shard game.Shard) course {
	first := shard.First()
	return course{size: shard.Size(), isShard: true, at: func(position int) game.Input { return first + game.Input(position) }}
}

// spreadOver takes a shard in blocks that lie far apart, so that a fault is met
// early wherever it is. Within a block only the last dice change, and solvers
// are faster on such neighbours than on unrelated games.
func spreadOver(shard game.Shard) course {
	const blockSize = 125
	first := shard.First()
	blocks := shard.Size() / blockSize
	order := game.Spread(blocks)
	return course{size: shard.Size(), isShard: true, at: func(position int) game.Input {
		block, offset := position/blockSize, position%blockSize
		if block < blocks { // what is left over after the last whole block stays in place
			block = order(block)
		}
		return first + game.Input(block*blockSize+offset)
	}}
}

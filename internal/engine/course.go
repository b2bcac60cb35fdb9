package engine

import "github.com/yutdiff/yutdiff/internal/game"

// A course is inputs in the order in which a sweep takes them.
type course struct {
	size int
	at   func(position int) game.Input
}

func (c course) inputs(from, to int) []game.Input {
	inputs := make([]game.Input, to-from)
	for i := range inputs {
		inputs[i] = c.at(from + i)
	}
	return inputs
}

func listed(inputs []game.Input) course {
	return course{len(inputs), func(position int) game.Input { return inputs[position] }}
}

// inOrder takes a shard simplest first, so that one number says how far it has come.
func inOrder(shard game.Shard) course {
	first := shard.First()
	return course{shard.Size(), func(position int) game.Input { return first + game.Input(position) }}
}

// spreadOver takes a shard in blocks that lie far apart, so that a fault is met
// early wherever it is. Within a block only the last dice change, and solvers
// are faster on such neighbours than on unrelated games.
func spreadOver(shard game.Shard) course {
	const blockSize = 125
	first := shard.First()
	blocks := shard.Size() / blockSize
	order := game.Spread(blocks)
	return course{shard.Size(), func(position int) game.Input {
		block, offset := position/blockSize, position%blockSize
		if block < blocks { // what is left over after the last whole block stays in place
			block = order(block)
		}
		return first + game.Input(block*blockSize+offset)
	}}
}

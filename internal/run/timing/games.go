package timing

import (
	"sync"
	"sync/atomic"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A Source returns the next n games to time.
type Source func(n int) [][]int

// Unrepeated returns uniform ten-dice games, none of which comes again until all
// 9,765,625 have. So a solver gains nothing by remembering answers. Each seed starts elsewhere.
func Unrepeated(seed uint64) Source {
	// Far more games than a run of seconds takes lie between the starts of neighbouring seeds.
	const seedStride = 1_000_003
	order := game.Spread(game.NumInputs)
	var next atomic.Int64
	// Position 0 is ten 1s, which a solver has already answered when it was checked.
	next.Store(max(int64(seed%game.NumInputs*seedStride), 1))
	return func(n int) [][]int {
		first := next.Add(int64(n)) - int64(n)
		inputs := make([]game.Input, n)
		for i := range inputs {
			position := (first + int64(i)) % game.NumInputs
			inputs[i] = scramble(game.Input(order(int(position))))
		}
		return game.GamesOf(inputs)
	}
}

// scramble is a permutation of the inputs. Without it, the last dice of
// successive games would follow a short cycle, which a processor can learn.
func scramble(in game.Input) game.Input {
	const half = 3125 // the number of ways to throw five dice
	high, low := in/half, in%half
	return high*half + (low+high*high)%half
}

var table = sync.OnceValue(func() game.Table { return game.True.Table(1) })

// answersTo uses the table only when told to. Its 20 MB would make the garbage
// collector run less often, and so flatter a solver that allocates.
func answersTo(games [][]int, useTable bool) []int {
	wants := make([]int, len(games))
	for i, dice := range games {
		if useTable && len(dice) == game.InputDice {
			wants[i] = int(table()[game.InputOf(dice)])
		} else {
			wants[i] = game.True.Answer(dice)
		}
	}
	return wants
}

package main

import (
	"cmp"
	"log"
	"math"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

// A bound prunes when the sum so far plus the bound is no more than the best so
// far. It loses the answer only if a play nearly as good has been found first,
// and that depends on the order of the search. An input's tightness, for an order
// and a turn, is the highest bound that prunes all of its best plays at that turn.

// orders lists the ways in which a search may rank its moves, the first to be tried first.
var orders = [...]func(a, b game.Move) int{
	func(a, b game.Move) int { return cmp.Compare(a.Piece, b.Piece) },
	func(a, b game.Move) int { return cmp.Compare(b.Piece, a.Piece) },
	func(a, b game.Move) int { return cmp.Compare(b.Points, a.Points) },
	func(a, b game.Move) int { return cmp.Compare(b.From, a.From) },
	func(a, b game.Move) int { return cmp.Compare(a.From, b.From) },
}

// A tightness is by order, and then by turn.
type tightness [len(orders)][game.InputDice]int

func tightnessOf(in game.Input) (t tightness) {
	dice := in.Dice()
	worth := game.True.Worths(dice)
	best := worth(0, game.True.Opening())
	for i, order := range orders {
		for turn := range t[i] {
			t[i][turn] = math.MaxInt
		}
		runnerUp := 0 // the best of the other plays that the search has come to
		var visit func(turn int, p game.Position, sum int)
		visit = func(turn int, p game.Position, sum int) {
			if total := sum + worth(turn, p); total < best {
				runnerUp = max(runnerUp, total)
				return
			}
			if turn == game.InputDice {
				return
			}
			t[i][turn] = min(t[i][turn], runnerUp-sum)
			moves := game.True.Moves(p, dice[turn])
			slices.SortStableFunc(moves, order)
			for _, m := range moves {
				visit(turn+1, p.After(m), sum+m.Points)
			}
		}
		visit(0, game.True.Opening(), 0)
	}
	return t
}

// pruningInputs returns few inputs that are, for every situation and order, as
// tight as any on its shortlist, or nearly. Those that serve the most come first.
func (b *builder) pruningInputs() []game.Input {
	const (
		// The plainest bounds get several exact inputs, since one may fail to show a bound that also prunes elsewhere.
		plainWitnesses, arrearsWitnesses = 3, 6
		slack                            = 1 // for the others
	)
	var pool []game.Input
	b.census.shortlists.each(func(_ situation, candidates []candidate) {
		for _, c := range candidates {
			pool = append(pool, c.input)
		}
	})
	slices.Sort(pool)
	pool = slices.Compact(pool)
	tight := parallel.Map(pool, jobs, tightnessOf)

	goals := 0
	meets := make([][]int32, len(pool))
	addGoal := func(witnesses ...candidate) {
		for _, c := range witnesses {
			at, _ := slices.BinarySearch(pool, c.input)
			meets[at] = append(meets[at], int32(goals))
		}
		goals++
	}
	addGoalForEach := func(witnesses []candidate) {
		for _, c := range witnesses {
			addGoal(c)
		}
	}
	b.census.shortlists.each(func(s situation, candidates []candidate) {
		if s.trait == arrears {
			addGoalForEach(candidates[:arrearsWitnesses])
			return
		}
		for order := range orders {
			ranked := slices.Clone(candidates)
			for i, c := range ranked {
				at, _ := slices.BinarySearch(pool, c.input)
				ranked[i].earns = tight[at][order][s.turn]
			}
			slices.SortFunc(ranked, bestFirst)
			if s.trait == nothing {
				addGoalForEach(ranked[:plainWitnesses])
			} else if tightest := ranked[0].earns; tightest > 0 {
				addGoal(slices.DeleteFunc(ranked, func(c candidate) bool { return c.earns < tightest-slack })...)
			}
		}
	})

	log.Printf("covering %d goals for bounds from %d inputs", goals, len(pool))
	var chosen []game.Input
	for _, at := range greedyCover(goals, meets) {
		if !slices.Contains(b.inputs, pool[at]) {
			chosen = append(chosen, pool[at])
		}
	}
	return chosen
}

package fuzz

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
)

// A property is something that holds of a right solver on every game of some lengths.
type property struct {
	name          string
	lengths       engine.Lengths
	needsOneFewer bool // it also plays each game without its last die
	// games says how many games to draw of each length.
	games func(dice int) int
	// holds returns what is wrong, or "".
	holds func(answer func(dice []int) int, dice []int, random *rand.Rand) string
}

func between(shortest, longest int) engine.Lengths {
	return engine.Lengths{Shortest: shortest, Longest: longest}
}

// alwaysPlayable is the most dice that can be played whatever they are.
const alwaysPlayable = 12

var properties = []property{
	{name: "AgreesWithTheArbiter", lengths: everyLength, games: fewerIfLong(30, 500), holds: agrees},
	{name: "OneMoreDieAddsNothingToForty", lengths: between(2, alwaysPlayable), needsOneFewer: true, games: fewerIfLong(12, 12), holds: oneMoreDieAddsNothingToForty},
	{name: "TooManyPipsCannotBePlayed", lengths: between(mostPips/game.MaxDie+1, 32), games: fewerIfLong(1, 1), holds: tooManyPipsCannotBePlayed},
	{name: "NoPositionMidGameBeatsTheAnswer", lengths: between(3, alwaysPlayable), games: fewerIfLong(15, 100), holds: noPositionMidGameBeatsTheAnswer},
}

// fewerIfLong takes the numbers of games for under ten dice and for ten. Longer games cost far more.
func fewerIfLong(short, ten int) func(dice int) int {
	return func(dice int) int {
		switch {
		case dice < game.InputDice:
			return short
		case dice == game.InputDice:
			return ten
		case dice <= 16:
			return 3
		}
		return 1
	}
}

// agrees only asks, since every answer is judged.
func agrees(answer func([]int) int, dice []int, _ *rand.Rand) string {
	answer(dice)
	return ""
}

// Until all four pieces can have finished, the leading one can always move, and no square scores more than 40.
func oneMoreDieAddsNothingToForty(answer func([]int) int, dice []int, _ *rand.Rand) string {
	before, after := answer(dice[:len(dice)-1]), answer(dice)
	if added := after - before; added < 0 || added > 40 {
		return fmt.Sprintf("the last die of %v takes the answer from %d to %d", dice, before, after)
	}
	return ""
}

// A piece has finished after 25 pips at most: 20 to reach 40, and one more die.
const mostPips = 4 * 25

func tooManyPipsCannotBePlayed(answer func([]int) int, dice []int, _ *rand.Rand) string {
	dice = slices.Clone(dice)
	for i := 0; pipsOf(dice) <= mostPips; i++ {
		dice[i] = game.MaxDie
	}
	if score := answer(dice); score != 0 {
		return fmt.Sprintf("%v scores %d with %d pips", dice, score, pipsOf(dice))
	}
	return ""
}

func pipsOf(dice []int) (pips int) {
	for _, die := range dice {
		pips += die
	}
	return pips
}

// Random legal moves lead to a position, from which the rest is played as well as can be.
func noPositionMidGameBeatsTheAnswer(answer func([]int) int, dice []int, random *rand.Rand) string {
	best := answer(dice)
	for range 4 {
		var play game.Play
		p := game.True.Opening()
		for _, die := range dice[:2+random.IntN(len(dice)-2)] {
			moves := game.True.Moves(p, die)
			m := moves[random.IntN(len(moves))]
			play = append(play, m)
			p = p.After(m)
		}
		if reached := play.Score() + game.True.BestFrom(p, dice[len(play):]); reached > best {
			return fmt.Sprintf("%v gets %d, but %d moves to %v lead to %d", dice, best, len(play), p[:4], reached)
		}
	}
	return ""
}

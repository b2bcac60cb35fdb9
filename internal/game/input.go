package game

// The size of the problem as the judge sets it.
const (
	InputDice = 10
	NumInputs = 9_765_625 // MaxDie to the power InputDice
)

// An Input is a ten-dice game, numbered in lexicographic order from 0. The
// lower of two inputs counts as the simpler.
type Input int32

// InputOf numbers a game of ten valid dice.
func InputOf(dice []int) Input {
	var in Input
	for _, die := range dice {
		in = in*MaxDie + Input(die-1)
	}
	return in
}

// InputsOf numbers each of some games.
func InputsOf(games [][]int) []Input {
	inputs := make([]Input, len(games))
	for i, dice := range games {
		inputs[i] = InputOf(dice)
	}
	return inputs
}

// Dice returns the ten dice of the input.
func (in Input) Dice() []int {
	dice := make([]int, InputDice)
	in.spell(dice)
	return dice
}

// GamesOf returns the dice of each of some inputs.
func GamesOf(inputs []Input) [][]int {
	games := make([][]int, len(inputs))
	dice := make([]int, len(inputs)*InputDice) // one allocation serves them all
	for i, in := range inputs {
		games[i], dice = dice[:InputDice:InputDice], dice[InputDice:]
		in.spell(games[i])
	}
	return games
}

func (in Input) spell(dice []int) {
	rest := uint32(in)
	for i := InputDice - 1; i >= 0; i-- {
		dice[i] = int(rest%MaxDie) + 1
		rest /= MaxDie
	}
}

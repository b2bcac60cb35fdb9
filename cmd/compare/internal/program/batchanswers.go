package program

import (
	"slices"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/game"
)

// Answers is what a program said to some games.
type Answers struct {
	Numbers []int         // one for each game that it came to
	Errors  map[int]error // by index, where it gave no number
	Stopped bool          // it crashed, hung or lost its place at the last of them
}

func (a *Answers) add(later Answers) {
	for i, err := range later.Errors {
		a.setError(len(a.Numbers)+i, err)
	}
	a.Numbers = append(a.Numbers, later.Numbers...)
}

func (a *Answers) setError(i int, err error) {
	if a.Errors == nil {
		a.Errors = map[int]error{}
	}
	a.Errors[i] = err
}

// first returns a copy of the first n answers.
func (a Answers) first(n int) Answers {
	some := Answers{Numbers: slices.Clone(a.Numbers[:n])}
	for i, err := range a.Errors {
		if i < n {
			some.setError(i, err)
		}
	}
	return some
}

// stoppingAt returns the first n answers, and then a game that got none.
func (a Answers) stoppingAt(n int, failure *verdict.Failure) Answers {
	stopped := a.first(n)
	stopped.Numbers, stopped.Stopped = append(stopped.Numbers, 0), true
	stopped.setError(n, failure)
	return stopped
}

// keepWrong takes over each wrong answer of another run, which began at inputs[from].
func (a *Answers) keepWrong(inputs []game.Input, from int, other Answers) {
	for n, number := range other.Numbers {
		i := from + n
		if i >= len(a.Numbers) || a.Errors[i] != nil {
			continue
		}
		if err := other.Errors[n]; err != nil {
			a.setError(i, err)
		} else if number != a.Numbers[i] && number != game.True.Answer(inputs[i].Dice()) {
			a.Numbers[i] = number
		}
	}
}

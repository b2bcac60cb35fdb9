package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
)

// An Observation is a number that the program printed for ten dice.
type Observation struct {
	Dice []int
	Got  int
}

func (o Observation) input() game.Input { return game.InputOf(o.Dice) }

// constant reports whether the outputs, if there are any, are all the same.
func constant(seen []Observation) bool {
	return !slices.ContainsFunc(seen, func(o Observation) bool { return o.Got != seen[0].Got })
}

// split sorts outputs by whether a game gives them.
func split(seen []Observation, g *game.Game) (missed, matched []Observation) {
	for _, o := range seen {
		if g.Answers(o.Dice, o.Got) {
			matched = append(matched, o)
		} else {
			missed = append(missed, o)
		}
	}
	return missed, matched
}

// A model is an explanation, ready to answer games.
type model struct {
	faults Explanation
	game   *game.Game
}

func newModel(e Explanation) model { return model{faults.Sorted(e), faults.Game(e...)} }

func (m model) fits(seen []Observation) bool {
	return !slices.ContainsFunc(seen, func(o Observation) bool { return !m.game.Answers(o.Dice, o.Got) })
}

// without returns the model's faults, less some.
func (m model) without(dropped ...*faults.Fault) Explanation {
	return slices.DeleteFunc(slices.Clone(m.faults), func(f *faults.Fault) bool { return slices.Contains(dropped, f) })
}

// with returns the model's faults and one more, which replaces any that sets the same entry.
func (m model) with(added *faults.Fault) Explanation {
	replaced := func(f *faults.Fault) bool {
		sameEntry := f.Entry != "" && f.Entry == added.Entry
		return f == added || sameEntry
	}
	kept := slices.DeleteFunc(slices.Clone(m.faults), replaced)
	return append(kept, added)
}

func (e Explanation) complexity() (total float64) {
	for _, f := range e {
		total += f.Complexity()
	}
	return total
}

// named counts the faults that have a name.
func (e Explanation) named() (n int) {
	for _, f := range e {
		if f.Family == faults.Named {
			n++
		}
	}
	return n
}

func simplerFirst(a, b model) int {
	return cmp.Or(
		cmp.Compare(a.faults.complexity(), b.faults.complexity()),
		strings.Compare(a.faults.String(), b.faults.String()),
	)
}

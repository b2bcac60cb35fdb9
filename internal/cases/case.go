// Package cases reads and writes dice and case files. It is the one parser:
// arguments, files and standard input all pass through it.
package cases

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// MaxDice is the most dice that one game may have.
const MaxDice = 1000

// A Case is a game, and perhaps the answer that someone expects for it.
type Case struct {
	Dice    []int
	Want    int
	HasWant bool
	Where   Location
}

// A Location is where a case was read. Line is 0 for a whole file or argument.
type Location struct {
	Name string
	Line int
}

func (l Location) String() string {
	if l.Line == 0 {
		return l.Name
	}
	return l.Name + ":" + strconv.Itoa(l.Line)
}

// Answered returns the case of a game and its answer.
func Answered(dice []int, want int) Case { return Case{Dice: dice, Want: want, HasWant: true} }

// String writes the case as a line of a case file.
func (c Case) String() string {
	if c.HasWant {
		return Format(c.Dice) + " -> " + strconv.Itoa(c.Want)
	}
	return Format(c.Dice)
}

// Format writes dice as the judge does.
func Format(dice []int) string {
	words := make([]string, len(dice))
	for i, die := range dice {
		words[i] = strconv.Itoa(die)
	}
	return strings.Join(words, " ")
}

// TenDice returns those of the games that a program can be given.
func TenDice(all []Case) (games [][]int) {
	for _, c := range all {
		if len(c.Dice) == game.InputDice {
			games = append(games, c.Dice)
		}
	}
	return games
}

// CheckForJudge returns an error unless the case is ten dice, with no answer or the right one.
func (c Case) CheckForJudge() error {
	if len(c.Dice) != game.InputDice {
		return fmt.Errorf("%v has %s, but the judge always gives ten", c.Where, lang.Count("%d dice", len(c.Dice)))
	}
	if right := game.True.Answer(c.Dice); c.HasWant && c.Want != right {
		return fmt.Errorf("%v expects %d, but the right answer is %d", c.Where, c.Want, right)
	}
	return nil
}

package cases

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// A sequence is games that one process answers in order, written on one line. A
// slash parts the games, and "x400" after a game repeats it.

// Variable is the environment variable by which a failed Go test is replayed. It holds a sequence.
const Variable = "YUTDIFF_DICE"

// FormatSequence writes games as ParseSequence reads them.
func FormatSequence(games [][]int) string {
	var parts []string
	for _, streak := range game.StreaksOf(games) {
		part := Format(streak.Dice)
		if streak.Times > 1 {
			part += " x" + strconv.Itoa(streak.Times)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " / ")
}

// PackSequence is FormatSequence without spaces, as in "3/1234123412x40".
func PackSequence(games [][]int) string { return strings.ReplaceAll(FormatSequence(games), " ", "") }

// ParseSequence reads one game or several.
func ParseSequence(line string) (games [][]int, err error) {
	line, _, _ = strings.Cut(line, "#")
	for part := range strings.SplitSeq(line, "/") {
		dice, count, _ := strings.Cut(part, "x")
		times, err := strconv.Atoi(strings.TrimSpace(count))
		if err != nil || times < 1 {
			dice, times = part, 1
		}
		c, err := ParseLine(dice)
		if err != nil {
			return nil, err
		}
		if times > game.MostInSequence-len(games) {
			return nil, fmt.Errorf("more than %s in one sequence", lang.Count("%d games", game.MostInSequence))
		}
		games = append(games, slices.Repeat([][]int{c.Dice}, times)...)
	}
	return games, nil
}

// FromEnvironment returns the games that Variable holds, or none if it is not set.
func FromEnvironment() ([][]int, error) {
	line := os.Getenv(Variable)
	if line == "" {
		return nil, nil
	}
	games, err := ParseSequence(line)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Variable, err)
	}
	return games, nil
}

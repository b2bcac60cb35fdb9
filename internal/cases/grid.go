package cases

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A grid holds the rows of a sheet without a header to one another, because a die
// that is missing from a spreadsheet leaves no trace but an empty cell.
type grid struct {
	first    *gridRow
	numbered bool // the first row could begin with its number
}

// A gridRow is a game that was read from cells, with how they were laid out.
type gridRow struct {
	Case
	delimiter         rune
	leading, trailing int // empty cells
}

// parse reads one tidy line, which may also be a plain one.
func (g *grid) parse(line string, where Location, note func(string)) (Case, error) {
	c, err := parse(line)
	if err != nil || strings.ContainsAny(line, "[({") {
		return c, err
	}
	c.Where = where
	dice, _, hasAnswer := strings.Cut(line, "->")
	cells, delimiter := cellsOf(dice)
	if hasAnswer && cells[len(cells)-1] == "" { // the separator before the arrow
		cells = cells[:len(cells)-1]
	}
	row := gridRow{Case: c, delimiter: delimiter, trailing: trailingEmpty(cells)}
	row.leading = slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
	filled := cells[row.leading : len(cells)-row.trailing]
	isPlain := len(filled) == 1 && (len(cells) == 1 || len(c.Dice) > 1) // and perhaps indented
	if isPlain {
		return c, nil
	}
	if g.first == nil && row.trailing > 0 && len(c.Dice) == game.InputDice-1 {
		note("the tenth column is empty, so the rows are read as nine dice")
	}
	return c, g.admit(row, filled)
}

// admit checks the empty cells of a row.
func (g *grid) admit(row gridRow, filled []string) error {
	if at := slices.Index(filled, ""); at >= 0 {
		return emptyCell(at + 1)
	}
	numberedAs := func(number string) bool { return len(filled) == game.InputDice+1 && wholeNumber(filled[0]) == number }
	if g.numbered && numberedAs("2") {
		return errors.New("the first column may be row numbers or dice: add a header such as no,d1,d2,...,d10")
	}
	g.numbered = g.first == nil && numberedAs("1")
	if g.first == nil {
		g.first = &row
	}
	first := g.first
	// An empty column beside a whole sheet is a margin, if ten dice are left.
	isMargin := row.leading == first.leading && len(first.Dice) == game.InputDice
	switch {
	case row.leading > 0 && !isMargin:
		return emptyCell(1)
	case row.trailing > first.trailing && len(row.Dice) < len(first.Dice):
		return emptyCell(len(row.Dice) + 1)
	case row.trailing < first.trailing && len(row.Dice) > len(first.Dice):
		return fmt.Errorf("on line %d, %w", first.Where.Line, emptyCell(len(first.Dice)+1))
	}
	return nil
}

// doubtful reports whether a second row could show the first to be misread.
func (g *grid) doubtful() bool { return g.first != nil && (g.numbered || g.first.trailing > 0) }

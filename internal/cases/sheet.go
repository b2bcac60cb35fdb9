package cases

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// cellsOf splits a tidy line at its tabs, or else its semicolons, or else its
// commas. A line with none of them is one cell.
func cellsOf(line string) []string {
	for _, delimiter := range []rune{'\t', ';', ','} {
		if !strings.ContainsRune(line, delimiter) {
			continue
		}
		r := csv.NewReader(strings.NewReader(line))
		r.Comma, r.LazyQuotes = delimiter, true
		cells, _ := r.Read() // with lazy quotes, any line can be read
		for i := range cells {
			cells[i] = strings.Trim(cells[i], ` "`+"\t")
		}
		// In "1,\t2,\t3" the tabs are only padding.
		if len(cells) > 1 && (delimiter != '\t' || !strings.HasSuffix(cells[0], ",") && !strings.HasSuffix(cells[0], ";")) {
			return cells
		}
	}
	return []string{strings.TrimSpace(line)}
}

func trailingEmpty(cells []string) (n int) {
	for n < len(cells) && cells[len(cells)-1-n] == "" {
		n++
	}
	return n
}

// A row is a game that was read from cells, with how they were laid out.
type row struct {
	Case
	leading, trailing int // empty cells
}

// A sheet holds the rows of a delimited file to one another, because a die that
// is missing from a spreadsheet leaves no trace but an empty cell.
type sheet struct {
	title    string // the last heading, which may be a header
	header   *header
	firstRow *row // of a sheet without a header
	rows     int
	numbered bool // the first row could begin with its number
}

// parse reads one tidy line. note is told what a header makes it skip.
func (s *sheet) parse(line string, where Location, note func(string)) (Case, error) {
	if strings.Trim(line, separators+`"`) == "" {
		return Case{}, ErrNoDice
	}
	cells := cellsOf(line)
	if err := s.takeHeader(line, cells, note); err != nil {
		return Case{}, err
	}
	if s.header != nil && !strings.Contains(line, "->") {
		if len(cells) > 1 {
			return s.header.parse(cells)
		}
		if s.header.count(diceColumn) < len(s.header.names) && len(cellsOf(s.title)) == 1 {
			return s.header.parse(strings.Fields(line))
		}
	}
	c, err := parse(line)
	if err != nil || strings.ContainsAny(line, "[({") {
		return c, err
	}
	dice, _, hasAnswer := strings.Cut(line, "->")
	if cells = cellsOf(dice); hasAnswer && cells[len(cells)-1] == "" { // the separator before the arrow
		cells = cells[:len(cells)-1]
	}
	c.Where = where
	return c, s.admit(c, cells)
}

// takeHeader decides, at the first row, whether the heading above it is a header.
func (s *sheet) takeHeader(line string, cells []string, note func(string)) error {
	if s.rows > 0 || s.title == "" || s.header != nil {
		return nil
	}
	h, delimited := headerOf(s.title), len(cellsOf(s.title)) > 1
	width := len(cells) - trailingEmpty(cells)
	if len(cells) == 1 {
		width = len(strings.Fields(line))
	}
	fits := len(h.names) == width
	if delimited && len(cells) > 1 && (h.isKnown() || fits) || !delimited && h.isKnown() && fits && h.count(diceColumn) > 1 {
		if err := h.settle(); err != nil {
			return err
		}
		s.header = &h
		for _, skipped := range h.skipped() {
			note(skipped)
		}
	}
	return nil
}

// admit checks the empty cells of a row without a header.
func (s *sheet) admit(c Case, cells []string) error {
	r := row{Case: c, trailing: trailingEmpty(cells), leading: slices.IndexFunc(cells, func(cell string) bool { return cell != "" })}
	filled := cells[r.leading : len(cells)-r.trailing]
	if len(filled) == 1 && (len(cells) == 1 || len(c.Dice) > 1) { // a plain line, perhaps indented
		return nil
	}
	if at := slices.Index(filled, ""); at >= 0 {
		return emptyCell(at + 1)
	}
	numberedAs := func(number string) bool { return len(filled) == game.InputDice+1 && filled[0] == number }
	if s.numbered && numberedAs("2") {
		return errors.New("the first column may be row numbers or dice: add a header such as no,d1,d2,...,d10")
	}
	s.numbered, s.firstRow = s.firstRow == nil && numberedAs("1"), cmp.Or(s.firstRow, &r)
	first := s.firstRow
	switch {
	// An empty column beside a whole sheet is a margin, if ten dice are left.
	case r.leading > 0 && (r.leading != first.leading || len(first.Dice) != game.InputDice):
		return emptyCell(1)
	case r.trailing > first.trailing && len(r.Dice) < len(first.Dice):
		return emptyCell(len(r.Dice) + 1)
	case r.trailing < first.trailing && len(r.Dice) > len(first.Dice):
		return fmt.Errorf("on line %d, %w", first.Where.Line, emptyCell(len(first.Dice)+1))
	}
	return nil
}

// doubtful reports whether the next row could show the first to be misread.
func (s *sheet) doubtful() bool {
	return s.rows == 1 && s.firstRow != nil && (s.numbered || s.firstRow.trailing > 0)
}

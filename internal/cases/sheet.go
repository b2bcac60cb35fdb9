package cases

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A row under a header is split into cells first, and only the cells of dice and
// the answer are read. So a name or a note may hold anything, "#" and "->" included.

// cellsIn splits a record as the header is split.
func (h *header) cellsIn(record string) []string {
	if h.delimiter != 0 {
		return splitAt(record, h.delimiter)
	}
	cells := strings.Fields(tidy(record))
	for i := range cells {
		cells[i] = strings.Trim(cells[i], `"`)
	}
	return cells
}

// isComment tells a comment from a row whose label, such as #1, begins as one does.
func (h *header) isComment(line string) bool {
	if !isCommentLine(line) {
		return false
	}
	if h.delimiter == 0 || h.roles[0].isRead() {
		return true
	}
	isWholeRow := h.couldBeRow(line) && len(h.cellsIn(line)) > max(h.last(diceColumn), h.last(answerColumn))
	return !isWholeRow || strings.HasPrefix(strings.TrimSpace(line), "# ")
}

func isCommentLine(line string) bool {
	return strings.Contains(fold(line), "#") && strings.TrimSpace(tidy(line)) == ""
}

// couldBeRow reports whether a line has a number where the header has its first dice.
func (h *header) couldBeRow(line string) bool {
	cells := splitAt(line, h.delimiter)
	at := slices.IndexFunc(h.roles, func(r role) bool { return r == diceColumn })
	return at > 0 && at < len(cells) && strings.IndexFunc(cells[at], isDie) == 0
}

// parseRecord reads whatever follows the header. What is no row of the sheet may
// still be a line as plain case files have them, which --save once added too.
func (h *header) parseRecord(record string) (Case, error) {
	if strings.Trim(fold(record), separators+`"`) == "" {
		return Case{}, ErrNoDice
	}
	cells := h.cellsIn(record)
	c, rowErr := h.parseRow(cells, nil)
	if rowErr == nil {
		return c, nil
	}
	c, err := h.parseLine(tidy(record))
	looksLikeRow := len(cells) > 1 && h.delimiter != 0
	if err != nil && looksLikeRow {
		return Case{}, rowErr
	}
	return c, err
}

// parseLine reads a tidy line, which may end in an arrow and have any delimiter.
func (h *header) parseLine(line string) (Case, error) {
	dice, answer, hasArrow := strings.Cut(line, "->")
	cells, delimiter := cellsOf(dice)
	isDelimited := delimiter != 0
	isSheetOfSpaces := h.delimiter == 0 && h.count(diceColumn) < len(h.names)
	switch {
	case isDelimited && hasArrow:
		return h.parseArrowLine(line, cells, answer)
	case isDelimited:
		return h.parseRow(cells, nil)
	case isSheetOfSpaces && !hasArrow:
		return h.parseRow(h.cellsIn(line), nil)
	}
	return parse(line)
}

// parseArrowLine reads a line of cells that ends in an arrow. It is a row of the
// sheet if the arrow follows the last dice column, and otherwise a plain line.
func (h *header) parseArrowLine(line string, cells []string, answer string) (Case, error) {
	arrowColumn := len(filled(cells)) - 1
	endsInOneDie := arrowColumn >= 0 && len(cells[arrowColumn]) == 1
	if h.count(diceColumn) == 1 && endsInOneDie && allDice(strings.Join(cells, "")) {
		return parse(line) // it has a cell for each die, where the sheet has one for all
	}
	if arrowColumn == h.last(diceColumn) {
		return h.parseRow(cells, &answer)
	}
	upToArrow := h.roles[:min(arrowColumn+1, len(h.roles))]
	if arrowColumn > h.last(diceColumn) && slices.Contains(upToArrow, unknownColumn) {
		return Case{}, errors.New("the arrow is in a column that is not read")
	}
	return parse(line)
}

// last returns the last column with a role, or -1.
func (h *header) last(wanted role) int {
	for i, r := range slices.Backward(h.roles) {
		if r == wanted {
			return i
		}
	}
	return -1
}

// decimalComma is how much of Europe writes 1.0.
var decimalComma = regexp.MustCompile(`^(\d+),0{1,2}$`)

func (h *header) parseRow(cells []string, arrowAnswer *string) (c Case, err error) {
	if n := len(filled(cells)); n > len(h.names) {
		return Case{}, fmt.Errorf("the row has %d cells, but the header names %d columns", n, len(h.names))
	}
	for _, i := range h.order {
		answerIsElsewhere := h.roles[i] == answerColumn && arrowAnswer != nil
		if !h.roles[i].isRead() || answerIsElsewhere {
			continue
		}
		if i >= len(cells) || cells[i] == "" {
			return Case{}, fmt.Errorf("column %d, %s, is an empty cell", i+1, quote(h.names[i]))
		}
		if err := h.readCell(&c, h.roles[i], decimalComma.ReplaceAllString(cells[i], "$1")); err != nil {
			if !strings.HasPrefix(err.Error(), quote(cells[i])) {
				err = fmt.Errorf("in %s, %w", quote(cells[i]), err)
			}
			return Case{}, fmt.Errorf("%scolumn %d, %s: %w", kindOfRow(cells), i+1, quote(h.names[i]), err)
		}
	}
	if arrowAnswer != nil {
		if err := h.readCell(&c, answerColumn, strings.Trim(*arrowAnswer, separators)); err != nil {
			return Case{}, err
		}
	}
	if len(c.Dice) > MaxDice {
		return Case{}, errTooManyDice
	}
	if len(c.Dice) < game.InputDice && h.mayHideDie(cells) {
		return Case{}, h.unclear()
	}
	return c, nil
}

func (h *header) readCell(c *Case, r role, cell string) (err error) {
	if r == answerColumn {
		c.HasWant = true
		c.Want, err = ParseAnswer(cell)
		return err
	}
	if h.count(diceColumn) > 1 && len(wholeNumber(cell)) > 1 {
		return notADie(cell)
	}
	read, err := parse(cell)
	if errors.Is(err, ErrNoDice) || read.HasWant { // the former would skip the row
		return notADie(cell)
	}
	c.Dice = append(c.Dice, read.Dice...)
	return err
}

// mayHideDie reports whether a column that is skipped could hold one more die.
func (h *header) mayHideDie(cells []string) bool {
	for i, cell := range cells[:min(len(cells), len(h.roles))] {
		cell = wholeNumber(cell)
		if h.roles[i] == unknownColumn && len(cell) == 1 && allDice(cell) {
			return true
		}
	}
	return false
}

var totalLabel = regexp.MustCompile(`(?i)^((grand )?totals?|sum|average|mean|합계|총계|평균):?$`)

// kindOfRow recognises the rows that a spreadsheet has besides its games.
func kindOfRow(cells []string) string {
	if slices.ContainsFunc(cells, totalLabel.MatchString) {
		return "this looks like a row of totals, which is no game: "
	}
	if !strings.ContainsAny(strings.Join(cells, ""), "0123456789") {
		return "this row has no number, so it may be a second heading: "
	}
	return ""
}

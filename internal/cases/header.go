package cases

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A role is what a column of a spreadsheet holds.
type role int

const (
	unknownColumn role = iota
	diceColumn
	answerColumn
	rowNumberColumn
)

func (r role) isRead() bool { return r == diceColumn || r == answerColumn }

// The names are matched in lower case, without spaces and punctuation.
var (
	answerName = regexp.MustCompile(`^((expected|right|correct|max|best|total)?(answers?|ans|output|out|result|score)|expected|expect|want|max|best|` +
		`(예상|기대|예제|최대|최고)?(정답|답|출력|결과|점수)|기댓값|기대값|최댓값|최대값)$`)
	rowNumberName = regexp.MustCompile(`^((row|line|case|test|testcase|game)?(no|nr|num|number|id|idx|index)?|n|i|tc|seq|unnamed0|(행|테스트|케이스)?(번호|순번|연번|순서)?)$`)
	diceName      = regexp.MustCompile(`^(d\d+|(die|dice|roll|rolls|throw|throws|input|in|주사위|입력|눈)\d*|\d+(st|nd|rd|th|번|번째|회|회차)(die|roll|주사위)?)$`)
	numberedName  = regexp.MustCompile(`^(\pL*)\d+$`)
	notInName     = regexp.MustCompile(`[^\pL\pN]`)
)

// A header is the first row of a spreadsheet, which says what each column holds.
type header struct {
	line      string
	delimiter rune // or 0 for spaces
	names     []string
	roles     []role
	order     []int // in which the columns are read
}

var digits = regexp.MustCompile(`\d+`)

// byNumber returns the columns so that d1 comes before d2 wherever it stands.
// Unless every dice column has a number, they stay as they are.
func (h *header) byNumber() []int {
	columns, numbers := make([]int, len(h.names)), make([]int, len(h.names))
	allNumbered := h.count(diceColumn) > 0
	for i, name := range h.names {
		number, err := strconv.Atoi(digits.FindString(name))
		columns[i], numbers[i] = i, number
		if err != nil && h.roles[i] == diceColumn {
			allNumbered = false
		}
	}
	if allNumbered {
		slices.SortStableFunc(columns, func(a, b int) int { return numbers[a] - numbers[b] })
	}
	return columns
}

// headingOf returns the header that a line would be, or nil if it is no heading.
// A "#" in it begins a comment, unless that would hide columns, as in "case #,d1,d2".
func headingOf(line string) *header {
	whole, uncommented := headerOf(fold(line)), headerOf(tidy(line))
	hidesColumns := whole.count(diceColumn)+whole.count(answerColumn) > uncommented.count(diceColumn)+uncommented.count(answerColumn)
	mayBeHeader := whole.delimiter != 0 && whole.isKnown() && (!isCommentLine(line) || whole.names[0] == "#")
	switch {
	case hidesColumns && mayBeHeader && isTitle(fold(line)):
		return whole
	case isTitle(tidy(line)), uncommented.hasDefaultNames():
		return uncommented
	}
	return nil
}

// hasDefaultNames reports whether the dice columns are called 0 to 9, as pandas
// calls those that have no names. No row of dice looks like that.
func (h *header) hasDefaultNames() bool {
	var names []string
	for i, name := range h.names {
		if h.roles[i] == diceColumn {
			names = append(names, name)
		}
	}
	return h.delimiter != 0 && strings.Join(names, " ") == "0 1 2 3 4 5 6 7 8 9"
}

func headerOf(line string) *header {
	h := &header{line: strings.TrimSpace(line)}
	h.names, h.delimiter = cellsOf(line)
	for _, delimiter := range delimiters { // a name may hold another delimiter
		if cells := splitAt(line, delimiter); len(cells) > len(h.names) {
			h.names, h.delimiter = cells, delimiter
		}
	}
	if h.delimiter == 0 {
		h.names = strings.Fields(line)
	}
	h.names = filled(h.names)
	for i, name := range h.names {
		h.roles = append(h.roles, roleOf(plainName(name), i))
	}
	h.takeNumberedRun()
	h.order = h.byNumber()
	return h
}

func plainName(name string) string { return notInName.ReplaceAllString(strings.ToLower(name), "") }

func roleOf(name string, column int) role {
	switch {
	case answerName.MatchString(name):
		return answerColumn
	case diceName.MatchString(name):
		return diceColumn
	case rowNumberName.MatchString(name) && (len(name) > 1 || column == 0): // "i" may be one of a, b, c
		return rowNumberColumn
	}
	return unknownColumn
}

// takeNumberedRun makes dice of names such as x1, x2, x3, unless others plainly are, or there are two such runs.
func (h *header) takeNumberedRun() {
	runs := map[string][]int{}
	for i, name := range h.names {
		if match := numberedName.FindStringSubmatch(plainName(name)); match != nil && h.roles[i] == unknownColumn {
			runs[match[1]] = append(runs[match[1]], i)
		}
	}
	if h.count(diceColumn) > 0 || len(runs) != 1 {
		return
	}
	for _, columns := range runs {
		for _, i := range columns {
			if len(columns) > 1 {
				h.roles[i] = diceColumn
			}
		}
	}
}

func (h *header) count(r role) (n int) {
	for _, own := range h.roles {
		if own == r {
			n++
		}
	}
	return n
}

// isKnown reports whether enough of the names are, for the line to be a header and not a title.
func (h *header) isKnown() bool {
	unknown := h.count(unknownColumn)
	known := len(h.names) - unknown
	return h.count(diceColumn) > 0 && known >= 2 && known >= unknown
}

// heads reports whether the heading is a header, given the record under it.
func (h *header) heads(record string) bool {
	cells := h.cellsIn(record)
	// The notes at the end of the row may be empty, and the row may be so wordy that it looks like a heading.
	if h.delimiter != 0 && h.count(diceColumn) > 0 && len(cells) == len(h.names) {
		if _, err := h.parseRow(cells, nil); err == nil {
			return true
		}
	}
	uncommented, delimiter := cellsOf(tidy(record))
	fits := len(filled(cells)) == len(h.names) || len(filled(uncommented)) == len(h.names)
	if h.delimiter == 0 {
		return fits && h.isKnown() && h.count(diceColumn) > 1
	}
	isDelimited := delimiter != 0 || len(cells) == len(h.names)
	return isDelimited && (h.isKnown() || (fits && !isTitle(tidy(record))))
}

// settle takes unknown columns as dice if no column is plainly dice. It returns
// an error if the header leaves a doubt.
func (h *header) settle() error {
	dice, unknown := h.count(diceColumn), h.count(unknownColumn)
	switch {
	case h.count(answerColumn) > 1:
		return fmt.Errorf("the header names %d answer columns: keep one", h.count(answerColumn))
	case dice == 0 && (unknown > game.InputDice || unknown == 0):
		return h.unclear()
	case dice == 0:
		for i, r := range h.roles {
			if r == unknownColumn {
				h.roles[i] = diceColumn
			}
		}
	}
	return nil
}

func (h *header) unclear() error {
	return fmt.Errorf("the header does not say which of its %d columns are dice: name them d1, d2 and so on", len(h.names))
}

// skipped words each column that is neither dice nor the answer.
func (h *header) skipped() (notes []string) {
	for i, r := range h.roles {
		switch r {
		case rowNumberColumn:
			notes = append(notes, fmt.Sprintf("skipped column %d, %s, as row numbers", i+1, quote(h.names[i])))
		case unknownColumn:
			notes = append(notes, fmt.Sprintf("skipped column %d, %s, which is neither dice nor the answer", i+1, quote(h.names[i])))
		}
	}
	return notes
}

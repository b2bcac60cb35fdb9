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
	names []string
	roles []role
	order []int // in which the columns are read
}

var digits = regexp.MustCompile(`\d+`)

// byNumber returns the columns so that d1 comes before d2 wherever it stands.
// Unless every dice column has a number, they stay as they are.
func (h header) byNumber() []int {
	columns, numbers, allNumbered := make([]int, len(h.names)), make([]int, len(h.names)), h.count(diceColumn) > 0
	for i, name := range h.names {
		number, err := strconv.Atoi(digits.FindString(name))
		columns[i], numbers[i], allNumbered = i, number, allNumbered && (err == nil || h.roles[i] != diceColumn)
	}
	if allNumbered {
		slices.SortStableFunc(columns, func(a, b int) int { return numbers[a] - numbers[b] })
	}
	return columns
}

// headerOf returns the header that a line would be.
func headerOf(line string) header {
	h := header{names: cellsOf(line)}
	if len(h.names) == 1 {
		h.names = strings.Fields(line)
	}
	h.names = h.names[:len(h.names)-trailingEmpty(h.names)]
	stems, counts := make([]string, len(h.names)), map[string]int{}
	for i, name := range h.names {
		r, plain := unknownColumn, notInName.ReplaceAllString(strings.ToLower(name), "")
		switch {
		case answerName.MatchString(plain):
			r = answerColumn
		case diceName.MatchString(plain):
			r = diceColumn
		case rowNumberName.MatchString(plain) && (len(plain) > 1 || i == 0): // "i" may be one of a, b, c
			r = rowNumberColumn
		}
		if match := numberedName.FindStringSubmatch(plain); match != nil && r == unknownColumn {
			stems[i] = match[1] + "#"
			counts[stems[i]]++
		}
		h.roles = append(h.roles, r)
	}
	// Names such as x1, x2, x3 are dice too, unless others plainly are, or there are two such runs.
	if !slices.Contains(h.roles, diceColumn) && len(counts) == 1 {
		for i, stem := range stems {
			if counts[stem] > 1 {
				h.roles[i] = diceColumn
			}
		}
	}
	h.order = h.byNumber()
	return h
}

func (h header) count(r role) (n int) {
	for _, own := range h.roles {
		if own == r {
			n++
		}
	}
	return n
}

// isKnown reports whether enough of the names are, for the line to be a header and not a title.
func (h header) isKnown() bool {
	return len(h.names) >= 2 && h.count(diceColumn) > 0 && 2*h.count(unknownColumn) <= len(h.names) && h.count(unknownColumn)+1 < len(h.names)
}

// settle takes unknown columns as dice if no column is plainly dice. It returns
// an error if the header leaves a doubt.
func (h header) settle() error {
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

func (h header) unclear() error {
	return fmt.Errorf("the header does not say which of its %d columns are dice: name them d1, d2 and so on", len(h.names))
}

// skipped words each column that is neither dice nor the answer.
func (h header) skipped() (notes []string) {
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

// parse reads a row under the header.
func (h header) parse(cells []string) (Case, error) {
	if filled := len(cells) - trailingEmpty(cells); filled > len(h.names) {
		return Case{}, fmt.Errorf("the row has %d cells, but the header names %d columns", filled, len(h.names))
	}
	var dice, answer []string
	for _, i := range h.order {
		switch r := h.roles[i]; {
		case r != diceColumn && r != answerColumn:
		case i >= len(cells) || cells[i] == "":
			return Case{}, fmt.Errorf("column %d, %s, is an empty cell", i+1, quote(h.names[i]))
		case r == answerColumn:
			answer = []string{"->", cells[i]}
		case h.count(diceColumn) > 1 && len(cells[i]) > 1:
			return Case{}, notADie(cells[i])
		default:
			dice = append(dice, cells[i])
		}
	}
	c, err := parse(strings.Join(append(dice, answer...), " "))
	for i, cell := range cells[:min(len(cells), len(h.roles))] {
		if err == nil && len(c.Dice) < game.InputDice && h.roles[i] == unknownColumn && len(cell) == 1 && allDice(cell) {
			return Case{}, h.unclear() // that cell may be one more die
		}
	}
	return c, err
}

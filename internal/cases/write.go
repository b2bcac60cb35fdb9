package cases

import (
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// LinesFor writes cases in the form of the file that the reader has read to its
// end: as rows if it is a sheet, or is empty and named as one.
func (r *Reader) LinesFor(add []Case) (lines []string, err error) {
	h := r.header
	if h == nil && r.games == 0 && r.heading != nil && r.heading.isKnown() {
		h = r.heading
	}
	if delimiter := delimiterOfName(r.name); h == nil && r.games == 0 && delimiter != 0 {
		names := []string{"answer"}
		for die := game.InputDice; die > 0; die-- {
			names = slices.Insert(names, 0, "d"+strconv.Itoa(die))
		}
		lines = append(lines, joinCells(names, delimiter))
		h = headerOf(lines[0])
	}
	for i, c := range add {
		line := c.String()
		if first := r.grid.first; first != nil && !first.HasWant {
			line = joinCells(slices.Concat(make([]string, first.leading), strings.Fields(Format(c.Dice)), make([]string, first.trailing)), first.delimiter)
		}
		if h != nil && h.delimiter != 0 {
			line, err = h.row(c, r.games+i+1)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.name, err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func delimiterOfName(name string) rune {
	return map[string]rune{".csv": ',', ".tsv": '\t'}[strings.ToLower(filepath.Ext(name))]
}

// row writes a case under the header, as the sheet's nth.
func (h *header) row(c Case, n int) (string, error) {
	dice := strings.Fields(Format(c.Dice))
	if h.count(diceColumn) == 1 {
		dice = []string{Format(c.Dice)}
	}
	if len(dice) != h.count(diceColumn) {
		return "", fmt.Errorf("its header has %d columns of dice, so a game of %d cannot be added", h.count(diceColumn), len(c.Dice))
	}
	cells := make([]string, len(h.names))
	for _, i := range h.order {
		switch h.roles[i] {
		case diceColumn:
			cells[i], dice = dice[0], dice[1:]
		case answerColumn:
			cells[i] = strconv.Itoa(game.True.Answer(c.Dice))
		case rowNumberColumn:
			cells[i] = strconv.Itoa(n)
		}
	}
	return joinCells(cells, h.delimiter), nil
}

func joinCells(cells []string, delimiter rune) string {
	var line strings.Builder
	w := csv.NewWriter(&line)
	w.Comma = delimiter
	_ = w.WriteAll([][]string{cells}) // a strings.Builder takes everything
	return strings.TrimSuffix(line.String(), "\n")
}

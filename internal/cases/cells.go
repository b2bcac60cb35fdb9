package cases

import (
	"encoding/csv"
	"strings"
)

// delimiters are those of sheets, in the order in which they are looked for.
var delimiters = []rune{'\t', ';', ','}

// readRecord is encoding/csv on one record. Unless lazy, its quotes must follow RFC 4180.
func readRecord(record string, delimiter rune, lazy bool) ([]string, error) {
	r := csv.NewReader(strings.NewReader(record))
	r.Comma, r.LazyQuotes = delimiter, lazy
	r.TrimLeadingSpace = delimiter != '\t'
	return r.Read()
}

// splitAt returns the cells of a record, without the spaces and quotes around each.
func splitAt(record string, delimiter rune) []string {
	cells, err := readRecord(record, delimiter, true)
	if err != nil { // with lazy quotes, only a blank record cannot be read
		return []string{""}
	}
	for i := range cells {
		cells[i] = strings.Trim(fold(cells[i]), " \"\t")
	}
	return cells
}

// cellsOf splits a tidy line at the first delimiter that it has. A line with none is one cell.
func cellsOf(line string) (cells []string, delimiter rune) {
	for _, delimiter := range delimiters {
		if !strings.ContainsRune(line, delimiter) {
			continue
		}
		cells := splitAt(line, delimiter)
		// In "1,\t2,\t3" the tabs are only padding.
		isPadding := delimiter == '\t' && (strings.HasSuffix(cells[0], ",") || strings.HasSuffix(cells[0], ";"))
		if len(cells) > 1 && !isPadding {
			return cells, delimiter
		}
	}
	return []string{strings.TrimSpace(line)}, 0
}

func trailingEmpty(cells []string) (n int) {
	for n < len(cells) && cells[len(cells)-1-n] == "" {
		n++
	}
	return n
}

// filled drops the empty cells at the end.
func filled(cells []string) []string { return cells[:len(cells)-trailingEmpty(cells)] }

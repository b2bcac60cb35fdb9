// Package report shows results as text for people and as JSON for programs.
// Whatever came from a user or a user's program is escaped here.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

const lineWidth = 80

// A Printer buffers reports. A write error comes out of Flush.
type Printer struct {
	*bufio.Writer
	JSON     bool
	Colour   bool
	Board    bool          // draw plays on the board too
	Language lang.Language // of text; JSON is always in English

	announced string // the headline that Found printed
	blocks    int    // how many games and summaries have been printed
}

// NewPrinter returns a printer of plain text.
func NewPrinter(w io.Writer) *Printer { return &Printer{Writer: bufio.NewWriterSize(w, 64<<10)} }

// in returns a phrase in the printer's language.
func (p *Printer) in(phrase lang.Phrase) string { return phrase.In(p.Language) }

func (p *Printer) headings(phrases ...lang.Phrase) row {
	return cells(faint, lang.All(phrases, p.Language)...)
}

// A style is the parameter of an ANSI colour sequence.
type style string

const (
	plain style = ""
	bold  style = "1"
	faint style = "2"
	red   style = "1;31"
	green style = "1;32"
	blue  style = "1;34"
	amber style = "1;33"
)

func (p *Printer) paint(s style, words string) string {
	if !p.Colour || s == plain {
		return words
	}
	return "\x1b[" + string(s) + "m" + words + "\x1b[0m"
}

func goodOrBad(good bool) style {
	if good {
		return green
	}
	return red
}

// paragraph wraps prose at lineWidth. It begins with lead, and indents the
// other lines as far.
func (p *Printer) paragraph(lead, prose string) {
	line, empty := lead, true
	for word := range strings.FieldsSeq(text.Escape(prose)) {
		if !empty && width(line)+1+width(word) > lineWidth {
			fmt.Fprintln(p, line)
			line, empty = strings.Repeat(" ", width(lead)), true
		}
		if !empty {
			line += " "
		}
		line, empty = line+word, false
	}
	fmt.Fprintln(p, line)
}

// quote sets off lines that another program wrote.
func (p *Printer) quote(lines string) {
	for line := range strings.SplitSeq(text.EscapeLines(strings.TrimRight(lines, "\r\n")), "\n") {
		fmt.Fprintln(p, strings.TrimRight("  | "+line, " "))
	}
}

// width counts terminal columns, of which a Korean letter takes two.
func width(s string) int { return columns.StringWidth(s) }

var columns = runewidth.Condition{StrictEmojiNeutral: true}

// A row is a line of a table, in one style. Its last cell may run past its column.
type row struct {
	style style
	cells []string
	gloss string // a few words under the row
}

func cells(s style, values ...string) row { return row{style: s, cells: values} }

// table aligns each column left or right, as the letters l and r of align say.
func (p *Printer) table(indent, align string, rows []row) {
	widths := make([]int, len(align))
	for _, r := range rows {
		for i, cell := range r.cells {
			r.cells[i] = text.Escape(cell)
			if i+1 < len(r.cells) || align[i] == 'r' {
				widths[i] = max(widths[i], width(r.cells[i]))
			}
		}
	}
	for _, r := range rows {
		var line strings.Builder
		for i, cell := range r.cells {
			padding := strings.Repeat(" ", max(widths[i]-width(cell), 0))
			if align[i] == 'r' {
				line.WriteString(padding + cell + "  ")
			} else {
				line.WriteString(cell + padding + "  ")
			}
		}
		fmt.Fprintln(p, indent+p.paint(r.style, strings.TrimRight(line.String(), " ")))
		if r.gloss != "" {
			p.paragraph(indent+"    ", r.gloss)
		}
	}
}

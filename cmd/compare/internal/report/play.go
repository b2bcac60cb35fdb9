package report

import (
	"fmt"
	"strconv"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
)

func (p *Printer) play(v view.Play) {
	if len(v.Moves) == 0 {
		p.paragraph("", p.in(v.Title))
		return
	}
	fmt.Fprintln(p, p.paint(bold, p.in(v.Title)+":"))
	rows := []row{p.headings(view.MoveHeadings...)}
	for i, m := range v.Moves {
		r := cells(plain, strconv.Itoa(i+1), strconv.Itoa(m.Die), strconv.Itoa(m.Piece),
			p.in(m.From.Name()), p.in(view.Destination(m)), strconv.Itoa(m.Points), strconv.Itoa(v.Moves[:i+1].Score()))
		if v.Marked(i) {
			r = cells(markStyle(v), append(r.cells, "<- "+p.in(v.Mark))...)
		}
		rows = append(rows, r)
	}
	p.table("  ", "rrrllrrl", rows)
	if v.Foul != nil {
		p.paragraph("  ", p.in(v.Remark))
	}
	if p.Board {
		fmt.Fprintln(p)
		p.board(v)
	}
}

// markStyle keeps red for what is illegal.
func markStyle(v view.Play) style {
	if v.IsLost {
		return blue
	}
	return red
}

func (p *Printer) plays(plays []view.Play) {
	for _, play := range plays {
		fmt.Fprintln(p)
		p.play(play)
	}
}

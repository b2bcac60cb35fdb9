package report

import (
	"fmt"
	"strconv"

	"github.com/yutdiff/yutdiff/internal/report/view"
)

func (p *Printer) play(v view.Play) {
	if len(v.Moves) == 0 {
		p.paragraph("", v.Title)
		return
	}
	fmt.Fprintln(p, p.paint(bold, v.Title+":"))
	rows := []row{cells(faint, "move", "die", "piece", "from", "to", "points", "total")}
	for i, m := range v.Moves {
		r := cells(plain, strconv.Itoa(i+1), strconv.Itoa(m.Die), strconv.Itoa(m.Piece),
			m.From.String(), view.Destination(m), strconv.Itoa(m.Points), strconv.Itoa(v.Moves[:i+1].Score()))
		if v.Marked(i) {
			r = cells(red, append(r.cells, "<- "+v.Mark)...)
		}
		rows = append(rows, r)
	}
	p.table("  ", "rrrllrrl", rows)
	if v.Foul != nil {
		p.paragraph("  ", v.Remark())
	}
	if p.Board {
		fmt.Fprintln(p)
		p.board(v)
	}
}

package report

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/measure"
	"github.com/yutdiff/yutdiff/internal/report/view"
)

type benchJSON struct {
	Name    string         `json:"name"`
	Rounds  int            `json:"rounds"`
	Seconds statisticJSON  `json:"seconds"`
	Peak    *statisticJSON `json:"peak_bytes,omitempty"`
}

type statisticJSON struct {
	Median      float64 `json:"median"`
	Low         float64 `json:"low"`
	High        float64 `json:"high"`
	Ratio       float64 `json:"ratio"`
	P           float64 `json:"p"`
	Significant bool    `json:"significant"`
}

// Bench shows medians and intervals, and sets each row against the first.
func (p *Printer) Bench(results []measure.Row, rounds int) {
	if p.JSON {
		for _, r := range results {
			writeJSON(p, benchJSON{r.Name, rounds, statisticJSON(r.Time), (*statisticJSON)(r.Memory)})
		}
		return
	}
	times, peaks := view.Figures(results)
	p.figures("time a game", times)
	if len(peaks) > 0 {
		fmt.Fprintln(p)
		p.figures("peak memory", peaks)
	}
	fmt.Fprintf(p, "\n%d interleaved rounds. A difference needs p < 0.05 and disjoint intervals.\n", rounds)
}

func (p *Printer) figures(title string, figures []view.Figure) {
	rows := []row{cells(faint, title, "median", fmt.Sprintf("%.0f%% interval", 100*measure.Confidence), "against "+figures[0].Name)}
	for _, f := range figures {
		rows = append(rows, cells(plain, f.Name, f.Value, f.Interval, f.Versus))
	}
	p.table("", "lrrl", rows)
}

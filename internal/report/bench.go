package report

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/measure"
	"github.com/yutdiff/yutdiff/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/text"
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
	line := func(i int, s measure.Statistic, unit func(float64) string, versus func(measure.Statistic) string) row {
		r := cells(plain, results[i].Name, unit(s.Median), unit(s.Low)+" to "+unit(s.High), "baseline")
		if i > 0 {
			r.cells[3] = versus(s)
		}
		return r
	}
	interval, against := fmt.Sprintf("%.0f%% interval", 100*measure.Confidence), "against "+results[0].Name
	times := []row{cells(faint, "time a game", "median", interval, against)}
	peaks := []row{cells(faint, "peak memory", "median", interval, against)}
	for i, r := range results {
		times = append(times, line(i, r.Time, text.Seconds, view.TimeVersus))
		if r.Memory != nil {
			peaks = append(peaks, line(i, *r.Memory, text.Bytes, view.MemoryVersus))
		}
	}
	p.table("", "lrrl", times)
	if len(peaks) > 1 {
		fmt.Fprintln(p)
		p.table("", "lrrl", peaks)
	}
	fmt.Fprintf(p, "\n%d interleaved rounds. A difference needs p < 0.05 and disjoint intervals.\n", rounds)
}

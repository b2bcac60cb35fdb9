package page

import (
	"fmt"
	"math"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
)

// A chart has a logarithmic axis. Positions are percentages, so it fits any width.
type chart struct {
	Title string
	Bars  []bar
	Ticks []tick
}

type bar struct {
	view.Figure
	Low, Median, High string
}

type tick struct{ At, Label string }

// newChart puts a tick at each power of base.
func newChart(title string, figures []view.Figure, base float64, unit func(float64) string) chart {
	power := func(value float64) float64 { return math.Log(value) / math.Log(base) }
	first, last := math.Inf(1), math.Inf(-1)
	for _, f := range figures {
		if !f.Failed && f.Statistic != nil {
			first, last = min(first, math.Floor(power(f.Statistic.Low))), max(last, math.Floor(power(f.Statistic.High))+1)
		}
	}
	at := func(power float64) string { return fmt.Sprintf("%.2f%%", 100*(power-first)/(last-first)) }
	c := chart{Title: title}
	for p := first; p <= last; p++ {
		c.Ticks = append(c.Ticks, tick{at(p), unit(math.Pow(base, p))})
	}
	for _, f := range figures {
		b := bar{Figure: f}
		if s := f.Statistic; !f.Failed && s != nil { // a wrong program is not drawn ahead of a right one
			b.Low, b.Median, b.High = at(power(s.Low)), at(power(s.Median)), at(power(s.High))
		}
		c.Bars = append(c.Bars, b)
	}
	return c
}

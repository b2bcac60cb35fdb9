package page

import (
	"fmt"
	"math"

	"github.com/yutdiff/yutdiff/internal/measure"
)

// A chart has a logarithmic axis. Positions are percentages, so it fits any width.
type chart struct {
	Title string
	Bars  []bar
	Ticks []tick

	base   float64 // ticks stand at its powers
	unit   func(float64) string
	versus func(measure.Statistic) string
}

type bar struct {
	Name, Value, Interval, Versus string
	Low, Median, High             string
	statistic                     measure.Statistic
}

type tick struct{ At, Label string }

func (c *chart) add(name string, s measure.Statistic) {
	b := bar{Name: name, Value: c.unit(s.Median), Interval: c.unit(s.Low) + " to " + c.unit(s.High), Versus: "baseline", statistic: s}
	if len(c.Bars) > 0 {
		b.Versus = c.versus(s)
	}
	c.Bars = append(c.Bars, b)
}

func (c *chart) scaled() chart {
	power := func(value float64) float64 { return math.Log(value) / math.Log(c.base) }
	first, last := math.Inf(1), math.Inf(-1)
	for _, b := range c.Bars {
		first, last = min(first, math.Floor(power(b.statistic.Low))), max(last, math.Floor(power(b.statistic.High))+1)
	}
	at := func(power float64) string { return fmt.Sprintf("%.2f%%", 100*(power-first)/(last-first)) }
	for p := first; p <= last; p++ {
		c.Ticks = append(c.Ticks, tick{at(p), c.unit(math.Pow(c.base, p))})
	}
	for i := range c.Bars {
		b := &c.Bars[i]
		b.Low, b.Median, b.High = at(power(b.statistic.Low)), at(power(b.statistic.Median)), at(power(b.statistic.High))
	}
	return *c
}

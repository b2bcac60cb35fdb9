package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Bench charts each median with its interval, the fastest first. Two revisions of a benchmark stay
// together. notes are what the command has said besides, such as which files it skipped.
func Bench(b view.Bench, notes []string) ([]byte, error) {
	c := content{Title: "Benchmark", Notes: slices.Concat(b.Notes(), notes)}
	rows, against := b.Rows, "itself at the old commit"
	if !b.OfRevisions {
		rows, against = slices.Clone(rows), b.Baseline()
		slices.SortStableFunc(rows, func(a, b measure.Row) int { return cmp.Compare(timeOf(a), timeOf(b)) })
		c.Lead = fastest(rows)
	}
	times, peaks := view.Figures(rows)
	heading := b.TimeHeading()
	c.Charts = []chart{newChart(strings.ToUpper(heading[:1])+heading[1:], against, times, 10, text.Seconds)}
	if len(peaks) > 0 {
		c.Charts = append(c.Charts, newChart("Peak memory", against, peaks, 4, text.Bytes))
	}
	for _, r := range rows {
		if words := view.WhatFailed(r); words != "" {
			c.Quotations = append(c.Quotations, view.Quotation{Heading: lang.Verbatim(r.Name + ":"), Lines: words})
		}
		if replay := view.Replay(r); replay != "" {
			c.Quotations = append(c.Quotations, view.Quotation{Heading: lang.Say("To replay: "), Lines: replay})
		}
	}
	return c.render()
}

// timeOf puts a wrong program after every right one.
func timeOf(r measure.Row) float64 {
	if r.Verdict != verdict.AC || r.Time == nil {
		return math.Inf(1)
	}
	return r.Time.Median
}

func fastest(sorted []measure.Row) string {
	first := sorted[0]
	if math.IsInf(timeOf(first), 1) {
		return ""
	}
	if len(sorted) > 1 && !math.IsInf(timeOf(sorted[1]), 1) && sorted[1].Time.Low <= first.Time.High {
		return fmt.Sprintf("Fastest: %s, but its interval overlaps that of %s.", first.Name, sorted[1].Name)
	}
	return fmt.Sprintf("Fastest: %s.", first.Name)
}

// A chart has a logarithmic axis. Positions are percentages, so it fits any width.
type chart struct {
	Title   string
	Against string // what "faster" and "slower" are relative to
	Bars    []bar
	Ticks   []tick
}

type bar struct {
	view.Figure
	Low, Median, High string
}

type tick struct{ At, Label string }

// newChart puts a tick at each power of base.
func newChart(title, against string, figures []view.Figure, base float64, unit func(float64) string) chart {
	power := func(value float64) float64 { return math.Log(value) / math.Log(base) }
	first, last := math.Inf(1), math.Inf(-1)
	for _, f := range figures {
		if !f.Failed && f.Statistic != nil {
			first, last = min(first, math.Floor(power(f.Statistic.Low))), max(last, math.Floor(power(f.Statistic.High))+1)
		}
	}
	at := func(power float64) string { return fmt.Sprintf("%.2f%%", 100*(power-first)/(last-first)) }
	c := chart{Title: title, Against: against}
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

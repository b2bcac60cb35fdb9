package report

import (
	"fmt"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/text"
)

type benchJSON struct {
	Name     string         `json:"name"`
	Verdict  string         `json:"verdict"`
	Rounds   int            `json:"rounds"`
	Seconds  *statisticJSON `json:"seconds"`
	Peak     *statisticJSON `json:"peak_bytes,omitempty"`
	Warnings []string       `json:"warnings,omitempty"`
	Unpaired bool           `json:"unpaired,omitempty"`
	Failure  string         `json:"failure,omitempty"`
	Replay   string         `json:"replay,omitempty"`
}

type statisticJSON struct {
	Median      float64  `json:"median"`
	Low         float64  `json:"low"`
	High        float64  `json:"high"`
	Ratio       *float64 `json:"ratio"`
	P           *float64 `json:"p"`
	Significant bool     `json:"significant"`
	RatioLow    float64  `json:"ratio_low,omitempty"`
	RatioHigh   float64  `json:"ratio_high,omitempty"`
	Unclear     bool     `json:"unclear,omitempty"`
}

func statisticOf(s *measure.Statistic) *statisticJSON {
	if s == nil {
		return nil
	}
	doc := &statisticJSON{Median: s.Median, Low: s.Low, High: s.High}
	if c := s.Comparison; c != nil {
		doc.Ratio, doc.P, doc.Significant = &c.Ratio, &c.P, c.Significant
		doc.RatioLow, doc.RatioHigh, doc.Unclear = c.Low, c.High, c.Unclear
	}
	return doc
}

// Bench shows medians and intervals, and sets each right row against its baseline.
func (p *Printer) Bench(b view.Bench) {
	if p.JSON {
		for _, r := range b.Rows {
			writeJSON(p, benchJSON{r.Name, string(r.Verdict), r.Rounds, statisticOf(r.Time), statisticOf(r.Memory), view.Warnings(r), r.Unpaired, view.WhatFailed(r), view.Replay(r)})
		}
		return
	}
	against := ""
	if b.OfRevisions {
		against = "change"
	} else if b.Baseline() != "" {
		against = "against " + b.Baseline()
	}
	times, peaks := view.Figures(b.Rows)
	p.figures(b.TimeHeading(), against, times)
	if len(peaks) > 0 {
		fmt.Fprintln(p)
		p.figures("peak memory", against, peaks)
	}
	fmt.Fprintln(p)
	for _, note := range b.Notes() {
		p.paragraph("", note)
	}
	for _, r := range b.Rows {
		if words := view.WhatFailed(r); words != "" {
			fmt.Fprintf(p, "\n%s:\n", text.Escape(r.Name))
			p.quote(words)
		}
		if replay := view.Replay(r); replay != "" {
			fmt.Fprintf(p, "To replay: %s\n", replay)
		}
	}
}

func (p *Printer) figures(title, against string, figures []view.Figure) {
	rows := []row{cells(faint, title, "median", fmt.Sprintf("%.0f%% interval", 100*measure.Confidence), against)}
	for _, f := range figures {
		r := cells(plain, f.Name, f.Value, f.Interval, f.Versus)
		if f.Failed {
			r.style = red
		}
		rows = append(rows, r)
	}
	p.table("", "lrrl", rows)
}

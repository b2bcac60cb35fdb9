package report

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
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

// Bench shows medians and intervals, and sets each right row against the baseline.
func (p *Printer) Bench(rows []measure.Row) {
	against := ""
	if i := slices.IndexFunc(rows, func(r measure.Row) bool { return r.Baseline }); i >= 0 {
		against = "against " + rows[i].Name
	}
	p.bench(rows, view.TimeHeading(true), against, "p < 0.05 and disjoint intervals")
}

// Revisions is Bench for rows that come in pairs: a benchmark at a revision, then in the working tree.
func (p *Printer) Revisions(review measure.Review) {
	needs := fmt.Sprintf("a ratio's whole interval beyond %.3g%%", 100*review.Gate.LeastChange())
	p.bench(review.Rows, view.TimeHeading(review.OfGames), "change", needs)
}

func replayOf(r measure.Row) string {
	if failure, ok := errors.AsType[*verdict.Failure](r.Failure); ok {
		return failure.Replay
	}
	return ""
}

func isUnclear(r measure.Row) bool {
	return r.Time != nil && r.Time.Comparison != nil && r.Time.Comparison.Unclear
}

func (p *Printer) bench(rows []measure.Row, heading, against, needs string) {
	if p.JSON {
		for _, r := range rows {
			writeJSON(p, benchJSON{r.Name, string(r.Verdict), r.Rounds, statisticOf(r.Time), statisticOf(r.Memory), view.Warnings(r), r.Unpaired, view.WhatFailed(r), replayOf(r)})
		}
		return
	}
	times, peaks := view.Figures(rows)
	p.figures(heading, against, times)
	if len(peaks) > 0 {
		fmt.Fprintln(p)
		p.figures("peak memory", against, peaks)
	}
	fmt.Fprintf(p, "\n%s\n", view.Method(rows, needs))
	if slices.ContainsFunc(rows, isUnclear) {
		p.paragraph("", "Unclear means that the interval allows both a change and none. A quieter machine narrows it, and four times the --rounds halves it.")
	}
	for _, warning := range slices.Concat(list(rows, view.Warnings)...) {
		p.paragraph("Warning: ", warning)
	}
	for _, r := range rows {
		if words := view.WhatFailed(r); words != "" {
			fmt.Fprintf(p, "\n%s:\n", text.Escape(r.Name))
			p.quote(words)
		}
		if replay := replayOf(r); replay != "" {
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

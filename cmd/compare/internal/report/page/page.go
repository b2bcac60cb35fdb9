// Package page renders results as self-contained HTML: no network, no build
// step, and the moves readable without JavaScript.
package page

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/crosscheck"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

//go:embed templates
var files embed.FS

// content is a page. One of Game, Checks and Charts is set.
type content struct {
	Language lang.Language
	Title    string
	Game     *gameSection
	Checks   []checkSection
	Ranked   bool
	Index    bool   // only the table of Checks is shown
	Lead     string // stands above the charts
	Charts   []chart
	Warnings []string
}

func (c content) render() ([]byte, error) {
	templates, err := template.New("").Funcs(template.FuncMap{
		// html/template keeps text from being markup; these make what is unprintable visible.
		"line":  text.Escape,
		"lines": text.EscapeLines,
		"in":    func(p lang.Phrase) string { return text.Escape(p.In(c.Language)) },
		"say":   func(message string) string { return lang.Fixed(message).In(c.Language) },

		"dice":     cases.Format,
		"seconds":  text.Seconds,
		"board":    drawBoard,
		"outcome":  view.Outcome,
		"headings": func() []lang.Phrase { return view.MoveHeadings },
	}).ParseFS(files, "templates/*")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = templates.ExecuteTemplate(&html, "page.html", c)
	return html.Bytes(), err
}

type gameSection struct {
	Answer   int
	Verdict  lang.Phrase
	Results  []engine.Result
	Failures []lang.Phrase
	Stepper  stepper
}

// Game shows a best play on the board, and what each solver answered.
func Game(g crosscheck.Game, l lang.Language) ([]byte, error) {
	section := &gameSection{Answer: g.Answer, Verdict: view.Agreement(g), Results: g.Results, Stepper: newStepper(g.Case.Dice, []view.Play{view.BestPlay(g.Best)})}
	for _, f := range g.Failures {
		section.Failures = append(section.Failures, view.Failure(f)...)
	}
	return content{Language: l, Title: text.Head(cases.Format(g.Case.Dice), 60), Game: section}.render()
}

type checkSection struct {
	check.Result
	Number               int
	Good                 bool
	Link                 string // to its own page, from an index
	Word                 string // its verdict
	Headline, Why, Cause lang.Phrase
	Time, Memory         string
	Sentences            []lang.Phrase
	Stepper              *stepper
}

// Checks shows each program's verdict and diagnosis, with the legal play beside
// the faulty one. Several programs, or ranked ones, open with a table of them all.
func Checks(results []check.Result, ranked bool, l lang.Language) ([]byte, error) {
	return checksContent(results, ranked, l).render()
}

func checksContent(results []check.Result, ranked bool, l lang.Language) content {
	c := content{Language: l, Title: lang.Say("%d programs", len(results)).In(l), Ranked: ranked}
	if len(results) == 1 {
		c.Title = view.Verdict(results[0]) + " " + results[0].Name
	}
	for i, r := range results {
		section := checkSection{
			Result: r, Number: i + 1, Good: r.Verdict == verdict.AC, Word: view.Verdict(r),
			Headline: view.Headline(r), Why: view.Why(r), Cause: view.Cause(r), Sentences: view.Findings(r),
		}
		section.Time, section.Memory = view.Cost(r)
		if plays := view.Plays(r); plays != nil {
			section.Stepper = new(newStepper(r.Counterexample.Dice, plays))
		}
		c.Checks = append(c.Checks, section)
	}
	return c
}

// Bench charts each median with its interval, the fastest first. Two revisions of a benchmark stay together.
func Bench(rows []measure.Row, ofGames bool) ([]byte, error) {
	c := content{Title: "Benchmark"}
	if len(rows) > 0 && rows[0].Revision == "" {
		rows = slices.Clone(rows)
		slices.SortStableFunc(rows, func(a, b measure.Row) int { return cmp.Compare(timeOf(a), timeOf(b)) })
		c.Lead = fastest(rows)
	}
	times, peaks := view.Figures(rows)
	heading := view.TimeHeading(ofGames)
	c.Charts = []chart{newChart(strings.ToUpper(heading[:1])+heading[1:], times, 10, text.Seconds)}
	if len(peaks) > 0 {
		c.Charts = append(c.Charts, newChart("Peak memory", peaks, 4, text.Bytes))
	}
	for _, r := range rows {
		c.Warnings = slices.Concat(c.Warnings, view.Warnings(r))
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

// Package page renders results as self-contained HTML: no network, no build
// step, and the moves readable without JavaScript.
package page

import (
	"bytes"
	"embed"
	"html/template"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

//go:embed templates
var files embed.FS

// content is a page. One of Game, Checks and Charts is set, or else only Ranking.
type content struct {
	Language   lang.Language
	Title      string
	Back       string // the file of the ranking that it belongs to
	Game       *gameSection
	Ranking    *rankingSection
	Checks     []checkSection
	Lead       string // stands above the charts
	Charts     []chart
	Notes      []string // stand under the charts
	Quotations []view.Quotation
}

func (c content) render() ([]byte, error) {
	templates, err := template.New("").Funcs(template.FuncMap{
		// html/template keeps text from being markup; these make what is unprintable visible.
		"line":  text.Escape,
		"lines": text.EscapeLines,
		"in":    func(p lang.Phrase) string { return text.Escape(p.In(c.Language)) },
		"say":   func(message string) string { return lang.Fixed(message).In(c.Language) },

		"now":      time.Now,
		"dice":     cases.Format,
		"seconds":  text.Seconds,
		"board":    emptyBoard,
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

// A badge is a verdict in colour.
type badge struct {
	Word lang.Phrase
	Tone tone
}

// A tone is a class of the style sheet.
type tone string

const (
	good    tone = "good"
	bad     tone = "bad"
	neutral tone = "neutral"
)

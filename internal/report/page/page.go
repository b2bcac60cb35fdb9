// Package page renders results as self-contained HTML: no network, no build
// step, and the moves readable without JavaScript.
package page

import (
	"bytes"
	"embed"
	"html/template"
	"sync"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/measure"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/text"
)

//go:embed templates
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		// html/template keeps text from being markup; these make what is unprintable visible.
		"line":    text.Escape,
		"lines":   text.EscapeLines,
		"dice":    cases.Format,
		"seconds": text.Seconds,
		"board":   drawBoard,
	}).ParseFS(files, "templates/*"))
})

// content is a page. One of Game, Checks and Charts is set.
type content struct {
	Title  string
	Game   *gameSection
	Checks []checkSection
	Charts []chart
}

func (c content) render() ([]byte, error) {
	var html bytes.Buffer
	err := templates().ExecuteTemplate(&html, "page.html", c)
	return html.Bytes(), err
}

type gameSection struct {
	view.Game
	Stepper stepper
}

// Game shows a best play on the board, and what each solver answered.
func Game(g view.Game) ([]byte, error) {
	plays := []view.Play{view.BestPlay(game.True.BestPlay(g.Case.Dice))}
	return content{Title: text.Head(cases.Format(g.Case.Dice), 60), Game: &gameSection{g, newStepper(g.Case.Dice, plays)}}.render()
}

type checkSection struct {
	check.Result
	Good     bool
	Headline string
	Findings []string
	Stepper  *stepper
}

// Checks shows each program's verdict and diagnosis, with the legal play beside the faulty one.
func Checks(results []check.Result) ([]byte, error) {
	c := content{Title: text.Count(len(results), "program")}
	if len(results) == 1 {
		c.Title = string(results[0].Verdict) + " " + results[0].Name
	}
	for _, r := range results {
		section := checkSection{Result: r, Good: r.Verdict == program.AC, Headline: view.Headline(r), Findings: view.Findings(r)}
		if plays := view.Plays(r); plays != nil {
			section.Stepper = new(newStepper(r.Counterexample.Dice, plays))
		}
		c.Checks = append(c.Checks, section)
	}
	return c.render()
}

// Bench charts each median with its interval.
func Bench(rows []measure.Row) ([]byte, error) {
	times, peaks := view.Figures(rows)
	c := content{Title: "Benchmark", Charts: []chart{newChart("Time a game", times, 10, text.Seconds)}}
	if len(peaks) > 0 {
		c.Charts = append(c.Charts, newChart("Peak memory", peaks, 4, text.Bytes))
	}
	return c.render()
}

package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/crosscheck"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

type gameJSON struct {
	Dice      []int        `json:"dice"`
	Agree     bool         `json:"agree"`
	Unchecked bool         `json:"unchecked,omitempty"`
	Answer    int          `json:"answer"`
	Expected  *int         `json:"expected,omitempty"`
	Results   []resultJSON `json:"results"`
	Play      []moveJSON   `json:"play"`
}

type resultJSON struct {
	Solver  string   `json:"solver"`
	Answer  *int     `json:"answer,omitempty"`
	NS      *int64   `json:"ns,omitempty"`
	Skipped string   `json:"skipped,omitempty"`
	Failure string   `json:"failure,omitempty"`
	Error   string   `json:"error,omitempty"`
	Faults  []string `json:"faults,omitempty"`
}

func resultOf(r engine.Result) resultJSON {
	if r.Outcome == engine.Skipped {
		return resultJSON{Solver: r.Solver, Skipped: r.Err.Error()}
	}
	result := resultJSON{Solver: r.Solver, NS: new(r.Elapsed.Nanoseconds())}
	if r.Failed() {
		result.Failure = string(r.Outcome)
	}
	if r.Err != nil {
		result.Error = r.Err.Error()
	} else {
		result.Answer = &r.Answer
	}
	return result
}

// Game shows every solver's answer and time, the verdict and a best play.
func (p *Printer) Game(g crosscheck.Game) {
	if p.JSON {
		doc := gameJSON{
			Dice: g.Case.Dice, Agree: g.Agreement == crosscheck.Agree, Unchecked: g.Agreement == crosscheck.Unchecked,
			Answer: g.Answer, Results: list(g.Results, resultOf), Play: playJSON(g.Best),
		}
		if g.Case.HasWant {
			doc.Expected = &g.Case.Want
		}
		for _, f := range g.Failures {
			i := slices.IndexFunc(doc.Results, func(r resultJSON) bool { return r.Solver == f.Result.Solver })
			doc.Results[i].Faults = f.Faults
		}
		writeJSON(p, doc)
		return
	}
	p.separate()
	p.paragraph(p.in(lang.Say("Dice: ")), cases.Format(g.Case.Dice))
	p.table("  ", "lrrl", list(g.Results, p.resultRow))
	fmt.Fprintln(p, p.paint(goodOrBad(g.Agreement == crosscheck.Agree), text.Escape(p.in(view.Agreement(g)))))
	for _, f := range g.Failures {
		p.quote(strings.Join(lang.All(view.Failure(f), p.Language), "\n"))
	}
	p.plays([]view.Play{view.BestPlay(g.Best)})
}

func (p *Printer) resultRow(r engine.Result) row {
	elapsed, outcome := text.Seconds(r.Elapsed.Seconds()), p.in(view.Outcome(r))
	switch r.Outcome {
	case engine.Right:
		return cells(plain, r.Solver, strconv.Itoa(r.Answer), elapsed)
	case engine.Wrong:
		return cells(red, r.Solver, strconv.Itoa(r.Answer), elapsed, outcome)
	case engine.Skipped:
		return cells(faint, r.Solver, "-", "-", outcome)
	default:
		return cells(red, r.Solver, "-", elapsed, outcome)
	}
}

// Summary is the last word on a file of games, as text.
func (p *Printer) Summary(t crosscheck.Counts) {
	p.separate()
	fmt.Fprintln(p, p.in(view.Summary(t)))
}

// separate puts a blank line between blocks of text.
func (p *Printer) separate() {
	p.blocks++
	if p.blocks > 1 {
		fmt.Fprintln(p)
	}
}

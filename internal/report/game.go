package report

import (
	"fmt"
	"strconv"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/text"
)

type gameJSON struct {
	Dice     []int        `json:"dice"`
	Agree    bool         `json:"agree"`
	Answer   int          `json:"answer"`
	Expected *int         `json:"expected,omitempty"`
	Results  []resultJSON `json:"results"`
	Play     []moveJSON   `json:"play"`
}

type resultJSON struct {
	Solver  string `json:"solver"`
	Answer  *int   `json:"answer,omitempty"`
	NS      *int64 `json:"ns,omitempty"`
	Skipped string `json:"skipped,omitempty"`
	Failure string `json:"failure,omitempty"`
	Error   string `json:"error,omitempty"`
}

func resultOf(r harness.Result) resultJSON {
	if r.Outcome == harness.Skipped {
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
func (p *Printer) Game(g view.Game, best game.Play) {
	if p.JSON {
		doc := gameJSON{Dice: g.Case.Dice, Agree: g.Agree(), Answer: g.Answer(), Results: list(g.Results, resultOf), Play: playJSON(best)}
		if g.Case.HasWant {
			doc.Expected = &g.Case.Want
		}
		writeJSON(p, doc)
		return
	}
	p.paragraph("Dice: ", cases.Format(g.Case.Dice))
	p.table("  ", "lrrl", list(g.Results, resultRow))
	fmt.Fprintln(p, p.paint(goodOrBad(g.Agree()), text.Escape(g.Verdict())))
	if g.Failure != nil {
		p.quote(g.Failure.Error())
	}
	fmt.Fprintln(p)
	p.play(view.BestPlay(best))
}

func resultRow(r harness.Result) row {
	elapsed := text.Seconds(r.Elapsed.Seconds())
	switch r.Outcome {
	case harness.Right:
		return cells(plain, r.Solver, strconv.Itoa(r.Answer), elapsed)
	case harness.Wrong:
		return cells(red, r.Solver, strconv.Itoa(r.Answer), elapsed, "wrong")
	case harness.Skipped:
		return cells(faint, r.Solver, "-", "-", fmt.Sprintf("skipped: %v", r.Err))
	default:
		return cells(red, r.Solver, "-", elapsed, fmt.Sprintf("%s: %v", r.Outcome, r.Err))
	}
}

// Summary is the last word on a file of games.
func Summary(games, disagreements int) string {
	if disagreements == 0 {
		return text.Count(games, "game") + ", no disagreement."
	}
	return fmt.Sprintf("%s, %s.", text.Count(games, "game"), text.Count(disagreements, "disagreement"))
}

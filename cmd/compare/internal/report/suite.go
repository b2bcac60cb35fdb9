package report

import (
	"fmt"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Cases prints a case file.
func (p *Printer) Cases(all []cases.Case) {
	for _, c := range all {
		if p.JSON {
			writeJSON(p, caseOf(c))
		} else {
			fmt.Fprintln(p, c)
		}
	}
}

type gradeJSON struct {
	Tests        int               `json:"tests"`
	WrongAnswers []wrongAnswerJSON `json:"wrong_answers"`
	Faults       int               `json:"faults"`
	Missed       []string          `json:"missed"`
	Suggested    []caseJSON        `json:"suggested"`
}

type wrongAnswerJSON struct {
	Where    string `json:"where"`
	Dice     []int  `json:"dice"`
	Expected int    `json:"expected"`
	Want     int    `json:"want"`
}

// Grade shows what is wrong with a set of tests, and what would mend it.
func (p *Printer) Grade(g testset.Grade) {
	harmful := suite.Harmful()
	if p.JSON {
		wrong := list(g.WrongAnswers, func(w testset.WrongAnswer) wrongAnswerJSON {
			return wrongAnswerJSON{w.Case.Where.String(), w.Case.Dice, w.Case.Want, w.Right}
		})
		writeJSON(p, gradeJSON{g.Tests, wrong, len(harmful), faults.IDs(g.Missed), list(g.Suggested, caseOf)})
		return
	}
	fmt.Fprintf(p, "%s, %s.\n", lang.Count("%d tests", g.Tests), lang.Count("%d wrong expected answers", len(g.WrongAnswers)))
	for _, w := range g.WrongAnswers {
		fmt.Fprintf(p, "  %s: %s expects %d, but the answer is %d\n", text.Escape(w.Case.Where.String()), cases.Format(w.Case.Dice), w.Case.Want, w.Right)
	}
	if g.OtherLengths > 0 {
		fmt.Fprintf(p, "Not ten dice, so not counted below: %s.\n", lang.Count("%d tests", g.OtherLengths))
	}
	fmt.Fprintf(p, "\nThey catch %s of the %s harmful faults.\n", text.Number(len(harmful)-len(g.Missed)), text.Number(len(harmful)))
	if len(g.Missed) > 0 {
		p.holes(harmful, g.Missed)
		p.suggestions(g.Suggested)
	}
}

func byFamily(all []*faults.Fault) map[faults.Family][]*faults.Fault {
	grouped := map[faults.Family][]*faults.Fault{}
	for _, f := range all {
		grouped[f.Family] = append(grouped[f.Family], f)
	}
	return grouped
}

func (p *Printer) holes(harmful, missed []*faults.Fault) {
	all, holes := byFamily(harmful), byFamily(missed)
	rows := []row{cells(faint, "family", "faults", "missed", "such as")}
	for _, family := range faults.Families {
		r := cells(plain, string(family), text.Number(len(all[family])), text.Number(len(holes[family])))
		if len(holes[family]) > 0 {
			r.cells = append(r.cells, holes[family][0].ID)
		}
		rows = append(rows, r)
	}
	p.table("  ", "lrrl", rows)
	if named := holes[faults.Named]; len(named) > 0 {
		fmt.Fprintln(p, "\nNamed faults that they let through:")
		p.paragraph("  ", strings.Join(faults.IDs(named), ", "))
	}
}

func (p *Printer) suggestions(suggested []cases.Case) {
	const mostShown = 12
	fmt.Fprintf(p, "\nTo close every hole, add %s, of which the first matter most:\n", lang.Count("%d inputs", len(suggested)))
	p.Cases(suggested[:min(len(suggested), mostShown)])
	if rest := len(suggested) - mostShown; rest > 0 {
		fmt.Fprintf(p, "# and %s more: --save FILE writes them all\n", text.Number(rest))
	}
}

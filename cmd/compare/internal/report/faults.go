package report

import (
	"fmt"
	"strconv"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

type faultJSON struct {
	ID       string          `json:"id"`
	Family   string          `json:"family"`
	Does     string          `json:"does"`
	Rule     string          `json:"rule"`
	Inputs   int             `json:"inputs"`
	Harmless bool            `json:"harmless"`
	Simplest *differenceJSON `json:"simplest"`
	Tried    int             `json:"tried"`
}

func faultOf(e faults.Exposure) faultJSON {
	f := e.Fault
	doc := faultJSON{
		ID: f.ID, Family: string(f.Family), Does: f.Behaviour().String(), Rule: f.Rule.String(),
		Inputs: e.Inputs, Tried: e.Tried, Harmless: e.Inputs == 0,
	}
	if !doc.Harmless {
		doc.Simplest = &differenceJSON{Dice: e.Simplest.Dice(), Want: e.Want, Got: strconv.Itoa(e.Got)}
	}
	return doc
}

// Faults lists faults, with how many inputs expose each and the simplest that does.
func (p *Printer) Faults(exposures []faults.Exposure) {
	if p.JSON {
		for _, e := range exposures {
			writeJSON(p, faultOf(e))
		}
		return
	}
	rows := []row{p.headings(lang.Say("fault"), lang.Say("inputs"), lang.Say("simplest"), lang.Say("got"), lang.Say("want"))}
	for _, e := range exposures {
		inputs := text.Number(e.Inputs)
		if e.Tried < game.NumInputs {
			inputs += "/" + text.Number(e.Tried)
		}
		r := cells(plain, e.Fault.ID, inputs, cases.Format(e.Simplest.Dice()), strconv.Itoa(e.Got), strconv.Itoa(e.Want))
		if e.Inputs == 0 {
			r = cells(plain, e.Fault.ID, inputs, p.in(lang.Say("harmless")))
		}
		r.gloss = p.in(lang.Say("as if %v", e.Fault.AsIf))
		rows = append(rows, r)
	}
	p.table("", "lrlrr", rows)
}

// Fault shows one fault, and how it goes wrong on its simplest input.
func (p *Printer) Fault(e faults.Exposure) {
	if p.JSON {
		writeJSON(p, faultOf(e))
		return
	}
	fmt.Fprintf(p, "%s (%s)\n", p.paint(bold, e.Fault.ID), e.Fault.Family)
	p.paragraph("", p.in(e.Fault.Behaviour()))
	p.paragraph("", p.in(e.Fault.Rule))
	extent := lang.Say("It fails %d of %d inputs. The simplest:", e.Inputs, e.Tried)
	switch {
	case e.Inputs == 0:
		fmt.Fprintf(p, "\n%s\n", p.in(lang.Say("It is harmless: all %d of its answers are right.", e.Tried)))
		return
	case e.Tried < game.NumInputs:
		extent = lang.Say("It fails %d of a sample of %d inputs. The simplest of those:", e.Inputs, e.Tried)
	}
	fmt.Fprintf(p, "\n%s\n%s   %s\n", p.in(extent), cases.Format(e.Simplest.Dice()), p.in(lang.Say("expected %d, got %s", e.Want, strconv.Itoa(e.Got))))
	p.plays(view.Evidence(e.Evidence))
}

package report

import (
	"fmt"
	"strconv"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/report/view"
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
}

func faultOf(e faults.Exposure) faultJSON {
	f := e.Fault
	doc := faultJSON{ID: f.ID, Family: string(f.Family), Does: f.Behaviour(), Rule: f.Rule, Inputs: e.Inputs, Harmless: e.Inputs == 0}
	if !doc.Harmless {
		doc.Simplest = &differenceJSON{e.Simplest.Dice(), e.Want, strconv.Itoa(e.Got)}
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
	rows := []row{cells(faint, "fault", "inputs", "simplest", "got", "want")}
	for _, e := range exposures {
		if e.Inputs == 0 {
			rows = append(rows, cells(plain, e.Fault.ID, "0", "harmless"))
		} else {
			rows = append(rows, cells(plain, e.Fault.ID, text.Number(e.Inputs), cases.Format(e.Simplest.Dice()), strconv.Itoa(e.Got), strconv.Itoa(e.Want)))
		}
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
	p.paragraph("", e.Fault.Behaviour())
	p.paragraph("", e.Fault.Rule)
	if e.Inputs == 0 {
		fmt.Fprintf(p, "\nIt is harmless: all %s of its answers are right.\n", text.Number(game.NumInputs))
		return
	}
	fmt.Fprintf(p, "\nIt fails %s of %s inputs. The simplest:\n%s   expected %d, got %d\n",
		text.Number(e.Inputs), text.Number(game.NumInputs), cases.Format(e.Simplest.Dice()), e.Want, e.Got)
	for _, play := range view.Evidence(diagnose.Explanation{e.Fault}, e.Simplest.Dice()) {
		fmt.Fprintln(p)
		p.play(play)
	}
}

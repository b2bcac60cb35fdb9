package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/text"
)

type checkJSON struct {
	Program        string              `json:"program"`
	Verdict        string              `json:"verdict"`
	Runs           int                 `json:"runs"`
	Passed         passedJSON          `json:"passed"`
	Counterexample *counterexampleJSON `json:"counterexample"`
	Diagnosis      *diagnosisJSON      `json:"diagnosis"`
	Hints          []string            `json:"hints,omitempty"`
	Notes          []string            `json:"notes,omitempty"`
	Compiler       string              `json:"compiler,omitempty"`
	Replay         string              `json:"replay,omitempty"`
}

type passedJSON struct {
	Given   int `json:"given"`
	Earlier int `json:"earlier"`
	Suite   int `json:"suite"`
	Random  int `json:"random"`
}

type counterexampleJSON struct {
	Dice   []int  `json:"dice"`
	Want   int    `json:"want"`
	Got    string `json:"got"`
	Reason string `json:"reason,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	Flaky  bool   `json:"flaky,omitempty"`
}

type diagnosisJSON struct {
	Faults       []string   `json:"faults"`
	Explanations [][]string `json:"explanations"`
	Outputs      int        `json:"outputs"`
	LegalPlay    []moveJSON `json:"legal_play"`
	FaultyPlay   []moveJSON `json:"faulty_play"`
}

func checkOf(r check.Result) checkJSON {
	doc := checkJSON{
		Program: r.Name, Verdict: string(r.Verdict), Runs: r.Runs, Passed: passedJSON(r.Passed),
		Counterexample: (*counterexampleJSON)(r.Counterexample), Notes: r.Notes, Compiler: r.Compiler, Replay: r.Replay,
	}
	if r.Hints != nil {
		doc.Hints = view.Hints(r.Hints)
	}
	if d := r.Diagnosis; d != nil {
		evidence := d.Explanations[0].Evidence(r.Counterexample.Dice)
		doc.Diagnosis = &diagnosisJSON{
			Explanations: list(d.Explanations, func(e diagnose.Explanation) []string { return faults.IDs(e) }),
			Outputs:      d.Outputs, LegalPlay: playJSON(evidence.Legal), FaultyPlay: playJSON(evidence.Faulty),
		}
		for _, id := range slices.Concat(doc.Diagnosis.Explanations...) {
			if !slices.Contains(doc.Diagnosis.Faults, id) {
				doc.Diagnosis.Faults = append(doc.Diagnosis.Faults, id)
			}
		}
	}
	return doc
}

// Checks shows one program's result in full, or several in a table.
func (p *Printer) Checks(results []check.Result) {
	switch {
	case p.JSON:
		for _, r := range results {
			writeJSON(p, checkOf(r))
		}
	case len(results) == 1:
		p.check(results[0])
	default:
		p.group(results)
	}
}

func (p *Printer) check(r check.Result) {
	headline := text.Escape(view.Headline(r))
	if r.Counterexample != nil {
		headline = cases.Format(r.Counterexample.Dice) + "   " + headline
	}
	fmt.Fprintf(p, "%s  %s\n", p.paint(goodOrBad(r.Verdict == program.AC), string(r.Verdict)), headline)
	for _, finding := range view.Findings(r) {
		p.paragraph("", finding)
	}
	if r.Compiler != "" {
		p.quote(r.Compiler)
	}
	if c := r.Counterexample; c != nil && c.Stderr != "" {
		fmt.Fprintln(p, "The end of its stderr:")
		p.quote(c.Stderr)
	}
	for _, note := range r.Notes {
		p.paragraph("Note: ", note)
	}
	for _, play := range view.Plays(r) {
		fmt.Fprintln(p)
		p.play(play)
	}
	if r.Replay != "" {
		fmt.Fprintf(p, "\nTo replay: %s\n", r.Replay)
	}
}

func (p *Printer) group(results []check.Result) {
	rows := []row{cells(faint, "program", "verdict", "runs", "counterexample", "why")}
	for _, r := range results {
		dice, why := "-", view.Headline(r)
		if c := r.Counterexample; c != nil {
			if dice = cases.Format(c.Dice); c.Flaky {
				why = "flaky"
			}
		}
		if r.Diagnosis != nil {
			shown := r.Diagnosis.Explanations[:min(3, len(r.Diagnosis.Explanations))]
			if why = strings.Join(list(shown, view.Name), " or "); len(shown) < len(r.Diagnosis.Explanations) {
				why += " or others"
			}
		}
		rows = append(rows, cells(goodOrBad(r.Verdict == program.AC), r.Name, string(r.Verdict), text.Number(r.Runs), dice, why))
	}
	p.table("", "llrll", rows)
	for _, r := range results {
		for _, note := range r.Notes {
			p.paragraph("Note: ", r.Name+": "+note)
		}
	}
	fmt.Fprintln(p, "\nCheck one program alone for its full report.")
}

package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

type checkJSON struct {
	Program        string              `json:"program"`
	Verdict        string              `json:"verdict"`
	Runs           int                 `json:"runs"`
	Passed         passedJSON          `json:"passed"`
	Counterexample *counterexampleJSON `json:"counterexample"`
	Diagnosis      *diagnosisJSON      `json:"diagnosis"`
	OutOfTime      bool                `json:"out_of_time,omitempty"`
	Sanitizer      *sanitizerJSON      `json:"sanitizer,omitempty"`
	Seconds        float64             `json:"seconds,omitempty"`
	PeakBytes      int64               `json:"peak_bytes,omitempty"`
	Hints          []string            `json:"hints,omitempty"`
	Notes          []string            `json:"notes,omitempty"`
	Warnings       []string            `json:"warnings,omitempty"`
	Compiler       string              `json:"compiler,omitempty"`
	Toolchain      string              `json:"toolchain,omitempty"`
	Replay         string              `json:"replay,omitempty"`
}

type sanitizerJSON struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

type passedJSON struct {
	Given   int `json:"given"`
	Earlier int `json:"earlier"`
	Suite   int `json:"suite"`
	Random  int `json:"random"`
}

type counterexampleJSON struct {
	Dice    []int   `json:"dice"`
	Want    int     `json:"want"`
	Got     string  `json:"got"`
	Reason  string  `json:"reason,omitempty"`
	Stderr  string  `json:"stderr,omitempty"`
	Flaky   bool    `json:"flaky,omitempty"`
	Earlier [][]int `json:"earlier,omitempty"`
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
		OutOfTime: r.OutOfTime, Notes: lang.All(r.Notes, lang.English), Replay: r.Replay,
		Warnings: r.Warnings,
	}
	if c := r.Counterexample; c != nil {
		doc.Counterexample = &counterexampleJSON{c.Dice, c.Want, c.Got, c.Reason.String(), c.Stderr, c.Flaky, c.Earlier}
	}
	if r.Sanitizer != nil {
		gravest := r.Sanitizer[0]
		doc.Sanitizer = &sanitizerJSON{gravest.File, gravest.Line, gravest.Message}
	}
	if r.Build != nil {
		doc.Compiler = cmp.Or(r.Build.Stderr, r.Build.Reason.String())
		doc.Toolchain = r.Build.Toolchain
	}
	if r.Cost != nil {
		doc.Seconds, doc.PeakBytes = r.Cost.Time.Seconds(), r.Cost.Peak
	}
	if r.Hints != nil {
		doc.Hints = lang.All(r.Hints.Sentences(), lang.English)
	}
	if d, evidence := r.Diagnosis, r.Evidence; d != nil {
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

// Checks shows one program's result in full, or several in a table. Ranked
// results always make a table, with their time and memory.
func (p *Printer) Checks(results []check.Result, ranked bool) {
	switch {
	case p.JSON:
		for _, r := range results {
			if r.Verdict != "" {
				writeJSON(p, checkOf(r))
			}
		}
	case len(results) == 1 && !ranked:
		p.check(results[0])
	case len(results) > 0:
		p.group(results, ranked)
	}
}

// Found shows a verdict and its counterexample at once, ahead of the full report.
func (p *Printer) Found(r check.Result) {
	p.headline(r)
	_ = p.Flush() // the next Flush returns the same error
}

func (p *Printer) headline(r check.Result) {
	headline := text.Escape(p.in(view.DiceAndHeadline(r)))
	if headline != p.announced {
		fmt.Fprintf(p, "%s  %s\n", p.paint(goodOrBad(r.Verdict == verdict.AC), string(r.Verdict)), headline)
	}
	p.announced = headline
}

func (p *Printer) check(r check.Result) {
	p.headline(r)
	for _, finding := range view.Findings(r) {
		p.paragraph("", p.in(finding))
	}
	for _, q := range view.Quotations(r) {
		fmt.Fprintln(p, text.Escape(p.in(q.Heading)))
		p.quote(q.Lines)
	}
	for _, note := range r.Notes {
		p.paragraph(p.in(lang.Say("Note: ")), p.in(note))
	}
	p.plays(view.Plays(r))
	if r.Replay != "" {
		fmt.Fprintf(p, "\n%s%s\n", p.in(lang.Say("To replay: ")), r.Replay)
	}
	if r.BatchSweep != "" {
		fmt.Fprintf(p, "\n%s%s\n", p.in(lang.Say("To prove: ")), r.BatchSweep)
	}
}

func (p *Printer) group(results []check.Result, ranked bool) {
	figures, align := []lang.Phrase{lang.Say("runs")}, "llrll"
	if ranked {
		figures, align = []lang.Phrase{lang.Say("time"), lang.Say("memory")}, "llrrll"
	}
	rows := []row{p.headings(slices.Concat([]lang.Phrase{lang.Say("program"), lang.Say("verdict")}, figures, []lang.Phrase{lang.Say("counterexample"), lang.Say("why")})...)}
	for _, r := range results {
		dice, values := "-", []string{text.Number(r.Runs)}
		if r.Counterexample != nil {
			dice = cases.Format(r.Counterexample.Dice)
		}
		if elapsed, memory := view.Cost(r); ranked {
			values = []string{elapsed, memory}
		}
		line := cells(goodOrBad(r.Verdict == verdict.AC), slices.Concat([]string{r.Name, view.Verdict(r)}, values, []string{dice, p.in(view.Why(r))})...)
		if r.Verdict == "" {
			line.style = faint
		}
		line.gloss = p.in(view.Cause(r))
		rows = append(rows, line)
	}
	p.table("", align, rows)
	for _, r := range results {
		for _, note := range r.Notes {
			p.paragraph(p.in(lang.Say("Note: ")), r.Name+": "+p.in(note))
		}
	}
	fmt.Fprintf(p, "\n%s\n", p.in(lang.Say("Check one program alone for its full report.")))
}

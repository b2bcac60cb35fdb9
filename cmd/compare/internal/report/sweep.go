package report

import (
	"fmt"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

type sweepJSON struct {
	Solver     string          `json:"solver"`
	Shard      string          `json:"shard,omitempty"`
	Inputs     int             `json:"inputs"`
	Checked    int             `json:"checked"`
	Differ     int             `json:"differ"`
	Simplest   *differenceJSON `json:"simplest"`
	Complete   bool            `json:"complete"`
	Missing    []spanJSON      `json:"missing,omitempty"`
	Unfinished []spanJSON      `json:"unfinished,omitempty"`
	Wrong      int             `json:"wrong"`
	Unanswered int             `json:"unanswered"`
	Builds     int             `json:"builds"`
	Slowest    []slowJSON      `json:"slowest,omitempty"`
	Timed      int             `json:"timed,omitempty"`
	Replay     string          `json:"replay,omitempty"`
	RunNow     int             `json:"run_now"`
	FromState  int             `json:"from_state"`
	Sampled    int             `json:"sampled"` // of FromState, run again now
	Unverified bool            `json:"unverified,omitempty"`
}

type differenceJSON struct {
	Dice    []int   `json:"dice"`
	Want    int     `json:"want"`
	Got     string  `json:"got"`
	Flaky   string  `json:"flaky,omitempty"`
	Earlier [][]int `json:"earlier,omitempty"`

	Stderr   string   `json:"stderr,omitempty"`
	Notes    []string `json:"notes,omitempty"`
	WholeRun bool     `json:"whole_run,omitempty"`
}

type slowJSON struct {
	Dice []int `json:"dice"`
	NS   int64 `json:"ns"`
}

type spanJSON struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Sweep shows how far one shard came, and what it found. replay is that of its simplest difference.
func (p *Printer) Sweep(s sweep.State, replay string) {
	doc := sweepOf(s.Solver, s.Tally, s.Shard.Size())
	doc.Builds, doc.Replay = 1+len(s.OtherBuilds), replay
	doc.RunNow, doc.FromState, doc.Sampled = s.Checked-s.Saved, s.Saved, s.Sampled
	if s.Shard.Count > 1 {
		doc.Shard = s.Shard.String()
	}
	p.sweep(doc)
}

// Replayed shows what came of a few games that were given.
func (p *Printer) Replayed(solver string, t sweep.Tally, games int) {
	p.sweep(sweepOf(solver, t, games))
}

// Merged shows the verdict of all shards, and names those that are not done.
func (p *Printer) Merged(m sweep.Merged) {
	doc := sweepOf(m.Solver, m.Tally, game.NumInputs)
	span := func(s sweep.Span) spanJSON { return spanJSON(s) }
	doc.Builds, doc.Missing, doc.Unfinished = m.Builds, list(m.Missing, span), list(m.Unfinished, span)
	doc.RunNow, doc.FromState, doc.Unverified = 0, m.Checked, m.Unverified
	p.sweep(doc)
	if !p.JSON {
		p.shards("Missing", m.Missing, m.Shards)
		p.shards("Unfinished", m.Unfinished, m.Shards)
	}
}

func sweepOf(solver string, t sweep.Tally, inputs int) sweepJSON {
	if t.Failed() {
		t.Differ = max(t.Differ, 1)
	}
	return sweepJSON{
		Solver: solver, Inputs: inputs, Checked: t.Checked, Complete: t.Checked == inputs, Builds: 1, RunNow: t.Checked,
		Differ: t.Differ, Wrong: t.Differ - t.Unanswered, Unanswered: t.Unanswered, Simplest: (*differenceJSON)(t.Simplest),
		Timed: t.Timed, Slowest: list(t.Slowest, func(s sweep.SlowInput) slowJSON { return slowJSON{s.Dice, s.Elapsed.Nanoseconds()} }),
	}
}

func (p *Printer) sweep(doc sweepJSON) {
	if p.JSON {
		writeJSON(p, doc)
		return
	}
	word, subject := "AGREE", text.Escape(doc.Solver)
	if doc.Differ > 0 {
		word = "DISAGREE"
	} else if !doc.Complete {
		word = "INCOMPLETE"
	}
	if doc.Shard != "" {
		subject += ", shard " + doc.Shard
	}
	found := text.Number(doc.Differ) + " differ"
	if doc.Unanswered > 0 {
		found = fmt.Sprintf("%s wrong, %s without an answer", text.Number(doc.Wrong), text.Number(doc.Unanswered))
	}
	fmt.Fprintf(p, "%s: %s: checked %s of %s, %s.\n", p.paint(goodOrBad(word == "AGREE"), word),
		subject, text.Number(doc.Checked), lang.Count("%d inputs", doc.Inputs), found)
	if doc.FromState > 0 || doc.Builds > 1 {
		p.provenance(doc)
	}
	if doc.Unverified {
		p.paragraph("", "It cannot tell that the shards ran the same program: their state does not cover all that ran.")
	}
	if doc.Simplest != nil {
		p.difference("Simplest", *doc.Simplest, doc.Replay)
	}
	if word == "AGREE" {
		p.slowest(doc)
	}
}

// provenance says how much of a verdict was seen now, and how much is taken on trust.
func (p *Printer) provenance(doc sweepJSON) {
	sampled := ""
	if doc.Sampled > 0 {
		sampled = fmt.Sprintf(" (%s run again)", text.Number(doc.Sampled))
	}
	fmt.Fprintf(p, "Run now: %s. From saved state: %s%s. %s took part.\n",
		text.Number(doc.RunNow), text.Number(doc.FromState), sampled, lang.Count("%d builds", doc.Builds))
}

// Difference shows a failure apart from any verdict.
func (p *Printer) Difference(title string, d *sweep.Difference, replay string) {
	p.difference(title, differenceJSON(*d), replay)
}

func (p *Printer) difference(title string, d differenceJSON, replay string) {
	fmt.Fprintf(p, "%s: %s   expected %d, got %s\n", title, cases.Format(d.Dice), d.Want, text.Escape(d.Got))
	if d.Stderr != "" {
		p.quote(d.Stderr)
	}
	for _, note := range d.Notes {
		p.paragraph("", note)
	}
	if len(d.Notes) == 0 && len(d.Earlier) > 0 { // state of version 1 may have no notes
		fmt.Fprintf(p, "Its answer depends on earlier calls: it fails after %s.\n", lang.Count("%d earlier games", len(d.Earlier)))
	}
	if d.Flaky != "" {
		p.paragraph("", "It is flaky on this input: "+d.Flaky+". So a replay may pass. "+
			"Look for memory that is not initialised, or that calls share: try -j 1, and in Go -race.")
	}
	if replay != "" {
		fmt.Fprintf(p, "To replay: %s\n", replay)
	}
}

func (p *Printer) slowest(doc sweepJSON) {
	if len(doc.Slowest) == 0 {
		return
	}
	if doc.Timed < doc.Checked {
		fmt.Fprintf(p, "Slowest of the %s that were timed:\n", lang.Count("%d inputs", doc.Timed))
	} else {
		fmt.Fprintln(p, "Slowest:")
	}
	p.table("  ", "lr", list(doc.Slowest, func(s slowJSON) row { return cells(plain, cases.Format(s.Dice), text.Seconds(float64(s.NS)/1e9)) }))
}

func (p *Printer) shards(state string, spans []sweep.Span, count int) {
	if len(spans) == 0 {
		return
	}
	named := list(spans, func(s sweep.Span) string {
		first := game.Shard{Index: s.From, Count: count}.String()
		if s.From == s.To {
			return first
		}
		return first + " to " + game.Shard{Index: s.To, Count: count}.String()
	})
	p.paragraph(state+" shards: ", strings.Join(named, ", "))
}

package report

import (
	"fmt"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/sweep"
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
}

type differenceJSON struct {
	Dice []int  `json:"dice"`
	Want int    `json:"want"`
	Got  string `json:"got"`
}

type spanJSON struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Sweep shows how far one shard came, and what it found.
func (p *Printer) Sweep(s sweep.State) {
	doc := sweepOf(s.Solver, s.Tally, s.Shard.Size(), 1+len(s.OtherBuilds))
	if s.Shard.Count > 1 {
		doc.Shard = s.Shard.String()
	}
	p.sweep(doc)
}

// Merged shows the verdict of all shards, and names those that are not done.
func (p *Printer) Merged(v sweep.Verdict) {
	doc := sweepOf(v.Solver, v.Tally, game.NumInputs, v.Builds)
	span := func(s sweep.Span) spanJSON { return spanJSON(s) }
	doc.Missing, doc.Unfinished = list(v.Missing, span), list(v.Unfinished, span)
	if p.sweep(doc); !p.JSON {
		p.shards("Missing", v.Missing, v.Shards)
		p.shards("Unfinished", v.Unfinished, v.Shards)
	}
}

func sweepOf(solver string, t sweep.Tally, inputs, builds int) sweepJSON {
	return sweepJSON{
		Solver: solver, Inputs: inputs, Checked: t.Checked, Differ: t.Differ, Wrong: t.Differ - t.Unanswered, Unanswered: t.Unanswered,
		Builds: builds, Simplest: (*differenceJSON)(t.Simplest), Complete: t.Checked == inputs,
	}
}

func (p *Printer) sweep(doc sweepJSON) {
	if p.JSON {
		writeJSON(p, doc)
		return
	}
	verdict, subject := "AGREE", text.Escape(doc.Solver)
	if doc.Differ > 0 {
		verdict = "DISAGREE"
	} else if !doc.Complete {
		verdict = "INCOMPLETE"
	}
	if doc.Shard != "" {
		subject += ", shard " + doc.Shard
	}
	found := text.Number(doc.Differ) + " differ"
	if doc.Unanswered > 0 {
		found = fmt.Sprintf("%s wrong, %s without an answer", text.Number(doc.Wrong), text.Number(doc.Unanswered))
	}
	if doc.Builds > 1 {
		found += fmt.Sprintf("; %d builds took part", doc.Builds)
	}
	fmt.Fprintf(p, "%s: %s: checked %s of %s, %s.\n", p.paint(goodOrBad(verdict == "AGREE"), verdict),
		subject, text.Number(doc.Checked), text.Count(doc.Inputs, "input"), found)
	if d := doc.Simplest; d != nil {
		fmt.Fprintf(p, "Simplest: %s   expected %d, got %s\n", cases.Format(d.Dice), d.Want, text.Escape(d.Got))
	}
}

func (p *Printer) shards(state string, spans []sweep.Span, count int) {
	if len(spans) == 0 {
		return
	}
	named := list(spans, func(s sweep.Span) string {
		first := sweep.Shard{Index: s.From, Count: count}.String()
		if s.From == s.To {
			return first
		}
		return first + " to " + sweep.Shard{Index: s.To, Count: count}.String()
	})
	p.paragraph(state+" shards: ", strings.Join(named, ", "))
}

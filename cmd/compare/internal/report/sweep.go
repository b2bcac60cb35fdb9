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
}

type differenceJSON struct {
	Dice    []int   `json:"dice"`
	Want    int     `json:"want"`
	Got     string  `json:"got"`
	Flaky   string  `json:"flaky,omitempty"`
	Earlier [][]int `json:"earlier,omitempty"`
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
	p.sweep(doc)
	if !p.JSON {
		p.shards("Missing", m.Missing, m.Shards)
		p.shards("Unfinished", m.Unfinished, m.Shards)
	}
}

func sweepOf(solver string, t sweep.Tally, inputs int) sweepJSON {
	return sweepJSON{
		Solver: solver, Inputs: inputs, Checked: t.Checked, Complete: t.Checked == inputs, Builds: 1,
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
	if doc.Builds > 1 {
		found += fmt.Sprintf("; %d builds took part", doc.Builds)
	}
	fmt.Fprintf(p, "%s: %s: checked %s of %s, %s.\n", p.paint(goodOrBad(word == "AGREE"), word),
		subject, text.Number(doc.Checked), lang.Count("%d inputs", doc.Inputs), found)
	if doc.Simplest != nil {
		p.difference(*doc.Simplest)
	}
	if doc.Replay != "" {
		fmt.Fprintf(p, "To replay: %s\n", doc.Replay)
	}
	if word == "AGREE" {
		p.slowest(doc)
	}
}

func (p *Printer) difference(d differenceJSON) {
	fmt.Fprintf(p, "Simplest: %s   expected %d, got %s\n", cases.Format(d.Dice), d.Want, text.Escape(d.Got))
	if len(d.Earlier) > 0 {
		after := lang.Count("%d earlier games", len(d.Earlier))
		if len(d.Earlier) == 1 {
			after = cases.Format(d.Earlier[0])
		}
		fmt.Fprintf(p, "Its answer depends on earlier calls: it fails after %s.\n", after)
		fmt.Fprintln(p, "Look for state that is not reset between games.")
	}
	if d.Flaky == "" {
		return
	}
	advice := "Look for memory that is not initialised, or that calls share: try -j 1, and in Go -race."
	if len(d.Earlier) == 0 {
		advice = "So a replay may pass. " + advice
	}
	p.paragraph("", "It is flaky on this input: "+d.Flaky+". "+advice)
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

package view

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/crosscheck"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// Agreement says in a sentence whether the solvers agree.
func Agreement(g crosscheck.Game) lang.Phrase {
	switch g.Agreement {
	case crosscheck.Misstated:
		return lang.Say("DISAGREE: the answer is %d, but %v expects %s.", g.Answer, g.Case.Where, strconv.Itoa(g.Case.Want))
	case crosscheck.Failed:
		return lang.Say("DISAGREE: the answer is %d, and %v failed.", g.Answer, lang.Say("%d solvers", len(g.Failures)))
	case crosscheck.Unchecked:
		return lang.Say("UNCHECKED: only the reference answered %d, and nothing independent was compared.", g.Answer)
	}
	right := 0
	for _, r := range g.Results {
		if r.Outcome == engine.Right {
			right++
		}
	}
	return lang.Say("AGREE: %v answered %d.", lang.Say("%d solvers", right), g.Answer)
}

// Outcome words how a solver fared.
func Outcome(r engine.Result) lang.Phrase {
	word := map[engine.Outcome]lang.Phrase{
		engine.Right: lang.Say("right"), engine.Skipped: lang.Say("skipped"), engine.Wrong: lang.Say("wrong"), engine.Errored: lang.Say("error"),
		engine.Panicked: lang.Say("panic"), engine.TimedOut: lang.Say("timeout"), engine.Flaky: lang.Say("flaky"),
	}[r.Outcome]
	if r.Err != nil {
		return lang.Join([]lang.Phrase{word, lang.OfError(r.Err)}, lang.Verbatim(": "))
	}
	return word
}

// Failure words a solver's shrunk failure, a line at a time.
func Failure(f *engine.Failure) []lang.Phrase {
	r := f.Result
	if r.Outcome != engine.Wrong || len(f.Earlier) > 0 { // those reports are for Go programmers, and not translated
		return []lang.Phrase{lang.Verbatim(f.Error())}
	}
	lines := []lang.Phrase{lang.Say("%s(%s) answered %s, want %d", r.Solver, fmt.Sprint(r.Dice), strconv.Itoa(r.Answer), r.Want)}
	if !slices.Equal(f.Original, r.Dice) {
		lines = append(lines, lang.Say("shrunk from %s", fmt.Sprint(f.Original)))
	}
	findings, _ := f.Why.(diagnose.Findings)
	if findings.Diagnosis != nil {
		lines = append(lines, findings.Diagnosis.Sentences()...)
	}
	if findings.Trouble != nil {
		lines = append(lines, findings.TroubleNote())
	}
	return append(lines, lang.Say("to reproduce: %s", f.Command))
}

// Summary is the last word on a file of games.
func Summary(t crosscheck.Counts) lang.Phrase {
	found := lang.Say("no disagreement")
	if t.Disagreements > 0 {
		found = lang.Say("%d disagreements", t.Disagreements)
	}
	if t.Unchecked > 0 {
		return lang.Say("%v, %v, %d unchecked.", lang.Say("%d games", t.Games), found, t.Unchecked)
	}
	return lang.Say("%v, %v.", lang.Say("%d games", t.Games), found)
}

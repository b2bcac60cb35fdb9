package page

import (
	"github.com/yutdiff/yutdiff/cmd/compare/internal/crosscheck"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

type gameSection struct {
	Badge    badge // of all the games
	Summary  lang.Phrase
	Shown    lang.Phrase // which game this is, if there were several
	Answer   int
	Verdict  lang.Phrase
	Results  []engine.Result
	Failures []lang.Phrase
	Stepper  stepper
}

// Game opens with the verdict of a cross-check. It shows one of its games: a best
// play on the board, and what each solver answered.
func Game(g crosscheck.Game, all crosscheck.Counts, l lang.Language) ([]byte, error) {
	section := &gameSection{
		Badge: agreementBadge(all), Summary: view.Summary(all), Answer: g.Answer, Verdict: view.Agreement(g), Results: g.Results,
		Stepper: newStepper(g.Case.Dice, []view.Play{view.BestPlay(g.Best)}),
	}
	if all.Games > 1 && g.Agreement.Disagrees() {
		section.Shown = lang.Say("Shown here: the first disagreement, from %v.", g.Case.Where)
	} else if all.Games > 1 {
		section.Shown = lang.Say("Shown here: the first game, from %v.", g.Case.Where)
	}
	for _, f := range g.Failures {
		section.Failures = append(section.Failures, view.Failure(f)...)
	}
	return content{Language: l, Title: text.Head(cases.Format(g.Case.Dice), 60), Game: section}.render()
}

func agreementBadge(all crosscheck.Counts) badge {
	switch {
	case all.Disagreements > 0:
		return badge{lang.Say("DISAGREE"), bad}
	case all.Unchecked > 0:
		return badge{lang.Say("UNCHECKED"), neutral}
	}
	return badge{lang.Say("AGREE"), good}
}

package view

import (
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Game is the cross-check of one case.
type Game struct {
	Case    cases.Case
	Results []harness.Result
	Failure error // the shrunk failures, if a solver failed
}

// Answer is the right answer.
func (g Game) Answer() int { return g.Results[0].Want }

// Agree reports whether every solver, and the case's own answer, is right.
func (g Game) Agree() bool {
	return !g.misstated() && !slices.ContainsFunc(g.Results, harness.Result.Failed)
}

func (g Game) misstated() bool { return g.Case.HasWant && g.Case.Want != g.Answer() }

// Verdict says in a sentence whether they agree.
func (g Game) Verdict() string {
	var right, failed int
	for _, r := range g.Results {
		if r.Failed() {
			failed++
		} else if r.Outcome == harness.Right {
			right++
		}
	}
	switch {
	case g.misstated():
		return fmt.Sprintf("DISAGREE: the answer is %d, but %v expects %d.", g.Answer(), g.Case.Where, g.Case.Want)
	case failed > 0:
		return fmt.Sprintf("DISAGREE: the answer is %d, and %s failed.", g.Answer(), text.Count(failed, "solver"))
	}
	return fmt.Sprintf("AGREE: %s answered %d.", text.Count(right, "solver"), g.Answer())
}

package view

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

// mostListed keeps a list of look-alikes or hints short enough to read.
const mostListed = 5

// Headline is what follows the verdict and the dice.
func Headline(r check.Result) string {
	c := r.Counterexample
	switch {
	case r.Verdict == program.CE:
		return r.Name + " does not compile"
	case c == nil:
		return fmt.Sprintf("%s passed in %s", text.Count(r.Passed.Total(), "input"), text.Seconds(r.Elapsed.Seconds()))
	case r.Verdict != program.WA && c.Flaky:
		return "not every time"
	case r.Verdict != program.WA:
		return c.Reason
	case c.Got == "":
		return fmt.Sprintf("expected %d, got nothing", c.Want)
	}
	got := text.Tail(c.Got, 40)
	if _, err := strconv.Atoi(got); err != nil {
		got = strconv.Quote(got)
	}
	return fmt.Sprintf("expected %d, got %s", c.Want, got)
}

// Findings explains the verdict, a sentence or two at a time.
func Findings(r check.Result) []string {
	c := r.Counterexample
	switch {
	case r.Verdict == program.AC:
		return coverage(r.Passed)
	case c == nil:
		return nil
	case c.Flaky:
		return []string{"The program is flaky on this input: " + c.Reason + ". Look for an uninitialised variable or an index out of range."}
	case r.Diagnosis != nil:
		return diagnosis(r.Diagnosis)
	case r.Hints != nil:
		return append([]string{"No known fault explains all of its outputs."}, Hints(r.Hints)...)
	case r.Verdict == program.WA && c.Reason != "":
		return []string{"It " + c.Reason + "."}
	case r.Verdict == program.WA && r.OnlyGiven:
		return []string{"Only the given cases were run. Leave them out to get a diagnosis."}
	}
	return nil
}

func coverage(c check.Coverage) []string {
	if c.Given > 0 {
		return []string{"Only the given cases were run, so this says nothing of any other input."}
	}
	all := len(suite.Cases())
	ran := fmt.Sprintf("It passed %s of the suite's %s inputs", text.Number(c.Suite), text.Number(all))
	if c.Random > 0 {
		ran += " and " + text.Count(c.Random, "random one")
	}
	if c.Earlier > 0 {
		ran += ", and " + text.Count(c.Earlier, "input") + " that it once failed"
	}
	switch {
	case c.Suite == all:
		return []string{
			ran + fmt.Sprintf(". That rules out each of the %s harmful faults of the catalogue, and any program that only refuses a needed move.", text.Number(len(suite.Harmful()))),
			fmt.Sprintf("It does not rule out faults of other kinds, or several that hide one another: compare sweep checks all %s inputs.", text.Number(game.NumInputs)),
		}
	case c.Suite >= suite.CommonTier:
		ran += ". That rules out each named fault, off-by-one jump, score slip and missed collision."
	default:
		ran += ". That rules out each named fault."
	}
	return []string{ran, "It does not rule out the rarer faults: --full runs the whole suite."}
}

func diagnosis(d *diagnose.Diagnosis) []string {
	var lines []string
	for i, f := range d.Explanations[0] {
		lead := "Your program behaves as if "
		if i > 0 {
			lead = "It also behaves as if "
		}
		lines = append(lines, lead+f.AsIf+".", f.Rule)
	}
	lines = append(lines, fmt.Sprintf("(%s: this predicts all %d of its outputs)", Name(d.Explanations[0]), d.Outputs))
	for i, e := range d.Explanations[1:] {
		if i == mostListed {
			return append(lines, fmt.Sprintf("So do %d more, which --json lists.", len(d.Explanations)-1-i))
		}
		var clauses []string
		for _, f := range e {
			clauses = append(clauses, f.AsIf)
		}
		lines = append(lines, fmt.Sprintf("Its outputs cannot tell that from %s: as if %s.", Name(e), strings.Join(clauses, ", and ")))
	}
	return lines
}

// Name joins the ids of an explanation.
func Name(e diagnose.Explanation) string { return strings.Join(faults.IDs(e), " + ") }

// Hints words the hints, each marked as one.
func Hints(h *diagnose.Hints) []string {
	var lines []string
	switch {
	case h.Constant:
		return []string{"Hint: it prints the same number for every input, as when the dice are not read or the best score is not kept."}
	case h.Low == 0:
		lines = append(lines, fmt.Sprintf("Hint: its answers run high (%d of %[1]d wrong ones), as when an illegal move is allowed or a square scores too much.", h.High))
	case h.High == 0:
		lines = append(lines, fmt.Sprintf("Hint: its answers run low (%d of %[1]d wrong ones), as when a legal move is refused or pruned.", h.Low))
	default:
		lines = append(lines, fmt.Sprintf("Hint: its answers run both high (%d) and low (%d), as when moves end on the wrong square.", h.High, h.Low))
	}
	for _, move := range h.Moves[:min(len(h.Moves), mostListed)] {
		lines = append(lines, fmt.Sprintf("Hint: every failing input, and no passing one, needs %v.", move))
	}
	return lines
}

// Evidence returns the legal play and the faulty one, with the move at fault marked.
func Evidence(e diagnose.Explanation, dice []int) []Play {
	ev := e.Evidence(dice)
	legal := Play{Title: fmt.Sprintf("A best legal play, scoring %d", ev.Legal.Score()), Moves: ev.Legal}
	faulty := Play{Title: fmt.Sprintf("The faulty play, scoring %d", ev.Faulty.Score()), Moves: ev.Faulty}
	if len(ev.Faulty) == 0 {
		faulty.Title = "With the fault no play uses every die, so the answer is 0."
	}
	if ev.Refused {
		legal.Foul, legal.Mark, legal.Lead = ev.Foul, "refused", "is legal, but with the fault"
	} else {
		faulty.Foul, faulty.Mark, faulty.Lead = ev.Foul, "illegal", "is illegal:"
	}
	return []Play{legal, faulty}
}

// Plays returns the plays that go with a result: the evidence of its diagnosis,
// or else a best play of a wrongly answered game.
func Plays(r check.Result) []Play {
	switch c := r.Counterexample; {
	case r.Diagnosis != nil:
		return Evidence(r.Diagnosis.Explanations[0], c.Dice)
	case r.Hints != nil, r.Verdict == program.WA && c.Reason == "" && len(r.Notes) == 0:
		return []Play{BestPlay(game.True.BestPlay(c.Dice))}
	}
	return nil
}

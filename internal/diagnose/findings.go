package diagnose

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// Findings is what can be said of a program's wrong answers: a Diagnosis, or else Hints.
type Findings struct {
	Diagnosis *Diagnosis
	Hints     *Hints
	OutOfTime bool  // there is no diagnosis because the time ran out
	Trouble   error // explaining failed, through a fault of ours
}

// TroubleNote words Trouble.
func (f Findings) TroubleNote() lang.Phrase {
	return lang.Say("Explaining this failure ran into a fault in yutdiff (%s). The verdict and the dice stand.", lang.Quote(f.Trouble.Error()))
}

// String gives the diagnosis in English, a sentence or two a line, or nothing if there is none.
func (f Findings) String() string {
	if f.Diagnosis == nil {
		return ""
	}
	return strings.Join(lang.All(f.Diagnosis.Sentences(), lang.English), "\n")
}

// A Diagnosis is an account of a program that has predicted fresh outputs.
type Diagnosis struct {
	// Explanations could not be told apart. The simplest comes first.
	Explanations []Explanation
	Outputs      int         // how many the program gave; each explanation reproduces them all
	Simplest     Observation // the simplest input known to expose the first explanation
}

// Predicts reports whether the first explanation gives that answer to a game of any length.
func (d *Diagnosis) Predicts(dice []int, answer int) bool {
	faulty := faults.Game(d.Explanations[0]...)
	tooSlow := faulty.Slow() && len(dice) > game.SearchDice
	return !tooSlow && faulty.Answers(dice, answer)
}

// An Explanation is a few faults that a program has at once.
type Explanation []*faults.Fault

// String joins the ids of the faults.
func (e Explanation) String() string { return strings.Join(faults.IDs(e), " + ") }

// AsIf completes "The program behaves".
func (e Explanation) AsIf() lang.Phrase {
	var clauses []lang.Phrase
	for _, f := range e {
		clauses = append(clauses, lang.Say("as if %v", f.AsIf))
	}
	return lang.Join(clauses, lang.Say(", and "))
}

// Sentences says what the program does and where to look.
func (d *Diagnosis) Sentences() (lines []lang.Phrase) {
	var rules []lang.Phrase
	for i, f := range d.Explanations[0] {
		behaviour := lang.Say("Your program behaves as if %v.", f.AsIf)
		if i > 0 {
			behaviour = lang.Say("It also behaves as if %v.", f.AsIf)
		}
		lines = append(lines, behaviour)
		if !slices.Contains(lang.All(rules, lang.English), f.Rule.String()) {
			lines = append(lines, withoutOldAdvice(f.Rule, rules))
			rules = append(rules, f.Rule)
		}
	}
	lines = append(lines, lang.Say("(%v: this predicts all %d of its outputs)", d.Explanations[0], d.Outputs))
	if rivals := d.Explanations[1:]; len(rivals) > 0 {
		lines = append(lines, sentenceOn(rivals))
	}
	return lines
}

// closingAdvice matches the last part of a fault's Rule, which says where to look.
var closingAdvice = regexp.MustCompile(`[:.] [^:.]+\.$`)

// withoutOldAdvice leaves only the fact of a rule, if an earlier one has given the same advice.
func withoutOldAdvice(rule lang.Phrase, earlier []lang.Phrase) lang.Phrase {
	return func(l lang.Language) string {
		advice := closingAdvice.FindString(rule.In(l))
		isOld := slices.ContainsFunc(earlier, func(other lang.Phrase) bool { return strings.HasSuffix(other.In(l), advice) })
		if advice == "" || !isOld {
			return rule.In(l)
		}
		return strings.TrimSuffix(rule.In(l), advice) + "."
	}
}

// sentenceOn names the first rivals, with about three ids in all, and counts the rest.
func sentenceOn(rivals []Explanation) lang.Phrase {
	const fewIDs = 3
	var names []lang.Phrase
	for _, e := range first(rivals, max(fewIDs/len(rivals[0]), 1)) {
		names = append(names, lang.Verbatim(e.String()))
	}
	if rest := len(rivals) - len(names); rest > 0 {
		names = append(names, lang.Say("%d more", rest))
	}
	return lang.Say("Its outputs cannot tell that from %v.", lang.Join(names, lang.Say(" or ")))
}

// Hints is what the outputs show when no explanation fits them all.
type Hints struct {
	Constant  bool // every output was the same
	High, Low int  // how many answers were too high and too low
	// Moves are needed by every failing input, of which there are several, and by none that passed.
	Moves []game.MoveInContext
	Guess *Guess
	// Lost says that the wrong answers are those of legal plays, only not the
	// best ones. That is what pruning too much looks like from outside.
	Lost bool

	best game.Play // of the game that is shown with the hints
}

// A Guess is an explanation that predicted most fresh outputs, but not all outputs.
type Guess struct {
	Explanation
	Fresh, Predicted, Right int // Right is how many of the fresh outputs the true rules give
}

// Sentences words the hints, each marked as one.
func (h *Hints) Sentences() (lines []lang.Phrase) {
	switch {
	case h.Constant:
		return []lang.Phrase{lang.Say("Hint: it prints the same number for every input.")}
	case h.Low == 0:
		lines = append(lines, lang.Say("Hint: its answers run high (%[1]d of %[1]d wrong ones).", h.High))
	case h.High == 0:
		lines = append(lines, lang.Say("Hint: its answers run low (%[1]d of %[1]d wrong ones).", h.Low))
	default:
		lines = append(lines, lang.Say("Hint: its answers run both high (%d) and low (%d).", h.High, h.Low))
	}
	if g := h.Guess; g != nil {
		lines = append(lines, lang.Say("Hint: it mostly behaves %v (%v). That predicted %d of %d fresh outputs, and the true rules %d.",
			g.AsIf(), g.Explanation, g.Predicted, g.Fresh, g.Right))
	}
	if h.Lost {
		lines = append(lines, lang.Say("Hint: each wrong answer is the score of a legal play, so better plays are being lost, perhaps to a bound, a memo key, or a memo that stores results which a bound has cut short."))
	}
	if h.Lost && len(h.best) > 0 {
		lines = append(lines, boundHint(h.best))
	}
	const mostMoves = 5
	for _, move := range first(h.Moves, mostMoves) {
		lines = append(lines, lang.Say("Hint: every failing input, and no passing one, needs %v.", move))
	}
	return lines
}

// boundHint gives what a play earns with each number of dice left. A bound that loses the play is below one of those.
func boundHint(best game.Play) lang.Phrase {
	earnings := []lang.Phrase{lang.Say("%d with 1 die left", best.EarnedByLast(1))}
	for left := 2; left <= len(best); left++ {
		earnings = append(earnings, lang.Say("%d with %d", best.EarnedByLast(left), left))
	}
	return lang.Say("Hint: a bound must allow what the best play below still earns: %v.", lang.Join(earnings, lang.Verbatim(", ")))
}

// Try runs work that a verdict does not depend on, such as diagnosis and shrinking.
// It returns a panic as an error, so that a fault of ours costs nobody the verdict.
func Try(work func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			firstLine, _, _ := strings.Cut(fmt.Sprint(value), "\n")
			err = errors.New(firstLine)
		}
	}()
	work()
	return nil
}

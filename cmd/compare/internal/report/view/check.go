package view

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Headline is what follows the verdict and the dice.
func Headline(r check.Result) lang.Phrase {
	c := r.Counterexample
	switch {
	case r.Verdict == "":
		return lang.Say("not judged: stopped after %v", lang.Say("%d inputs", r.Passed.Total()))
	case r.Build != nil:
		return verdict.WithWords(r.Build.Reason, r.Build.Words)
	case c == nil:
		return lang.Say("%v passed in %s", lang.Say("%d inputs", r.Passed.Total()), text.Seconds(r.Elapsed.Seconds()))
	case r.Verdict != verdict.WA && c.Flaky:
		return lang.Say("not every time")
	case r.Verdict != verdict.WA:
		return verdict.WithWords(c.Reason, c.Words)
	case c.Got == "":
		return verdict.WithWords(lang.Say("expected %d, got nothing", c.Want), c.Words)
	}
	got := text.Tail(c.Got, 40)
	if _, err := strconv.Atoi(got); err != nil {
		got = strconv.Quote(got)
	}
	return verdict.WithWords(lang.Say("expected %d, got %s", c.Want, got), c.Words)
}

// DiceAndHeadline is what follows the verdict.
func DiceAndHeadline(r check.Result) lang.Phrase {
	if r.Counterexample == nil {
		return Headline(r)
	}
	return lang.Join([]lang.Phrase{lang.Verbatim(cases.Format(r.Counterexample.Dice)), Headline(r)}, lang.Verbatim("   "))
}

// Verdict is the judge's word, or a dash for a program that was not judged.
func Verdict(r check.Result) string { return cmp.Or(string(r.Verdict), "-") }

// Cause words what the sanitizers found, a diagnosis, or both, for a table of programs. It is nil if there is neither.
func Cause(r check.Result) lang.Phrase {
	var causes []lang.Phrase
	// A lesser finding is worth a row only if neither a rule nor the runtime explains the failure.
	isUnexplained := len(r.Sanitizer) > 0 && r.Diagnosis == nil && r.Counterexample.Words == ""
	if isUnexplained || r.Sanitizer.Has(program.OutsideObject) {
		causes = append(causes, lang.Say("The sanitizers found %v.", sanitizerError(r.Sanitizer[0])))
	}
	if r.Diagnosis != nil {
		causes = append(causes, withDoubt(r, lang.Say("It behaves %v.", r.Diagnosis.Explanations[0].AsIf()))...)
	}
	if causes == nil {
		return nil
	}
	return lang.Join(causes, lang.Verbatim(" "))
}

// Why is the reason for a verdict in a few words, for a table of programs.
func Why(r check.Result) lang.Phrase {
	const mostShown = 3
	if r.Counterexample != nil && r.Counterexample.Flaky {
		return lang.Say("flaky")
	}
	if r.Build != nil && r.Build.Toolchain != "" {
		return verdict.WithWords(lang.Say("%v (%s)", r.Build.Reason, r.Build.Toolchain), r.Build.Words)
	}
	if r.Diagnosis == nil || isLikelyAccident(r) {
		return Headline(r)
	}
	var names []lang.Phrase
	for i, e := range r.Diagnosis.Explanations {
		if i == mostShown {
			names = append(names, lang.Say("others"))
			break
		}
		names = append(names, lang.Verbatim(e.String()))
	}
	return lang.Join(names, lang.Say(" or "))
}

// Cost returns the time and the memory of a ranked program, or dashes.
func Cost(r check.Result) (elapsed, memory string) {
	elapsed, memory = "-", "-"
	if r.Cost != nil {
		elapsed = text.Seconds(r.Cost.Time.Seconds())
	}
	if r.Cost != nil && r.Cost.Peak > 0 {
		memory = text.Bytes(float64(r.Cost.Peak))
	}
	return elapsed, memory
}

// Findings explains the verdict, a sentence or two at a time.
func Findings(r check.Result) []lang.Phrase {
	if r.Verdict == verdict.AC {
		return coverage(r)
	}
	leading, lesser := sanitizerFindings(r)
	if r.Diagnosis != nil {
		return slices.Concat(leading, causes(r), lesser)
	}
	var warnings []lang.Phrase
	for _, warning := range r.Warnings {
		warnings = append(warnings, lang.Say("The compiler warns of undefined behaviour at %s.", lang.Quote(warning)))
	}
	return slices.Concat(leading, lesser, warnings, causes(r))
}

// A Quotation is some lines that a program or its compiler printed.
type Quotation struct {
	Heading lang.Phrase
	Lines   string
}

// Quotations returns what a compiler or a failed run had to say.
func Quotations(r check.Result) (all []Quotation) {
	if b := r.Build; b != nil && b.Stderr != "" {
		all = append(all, Quotation{lang.Say("From %s:", b.Toolchain), b.Stderr})
	}
	c := r.Counterexample
	if c == nil {
		return all
	}
	if c.Got != "" && r.Verdict != verdict.WA && r.Verdict != verdict.OLE {
		all = append(all, Quotation{lang.Say("Its output:"), c.Got})
	}
	if c.Stderr != "" {
		all = append(all, Quotation{lang.Say("Its stderr:"), c.Stderr})
	}
	return all
}

func causes(r check.Result) []lang.Phrase {
	c := r.Counterexample
	switch {
	case c == nil:
		return nil
	case len(c.Earlier) > 0:
		return []lang.Phrase{lang.Say("Its answer depends on earlier calls: it does not fail alone, but does after %v. Look for state that is not reset.", lang.Say("%d games", len(c.Earlier)))}
	case c.Flaky:
		return []lang.Phrase{lang.Say("The program is flaky on this input: %v. So the replay may pass. Look for an uninitialised variable, an index out of range or, in Go with -race, a data race.", c.Reason)}
	case r.Diagnosis != nil:
		return withDoubt(r, r.Diagnosis.Sentences()...)
	case r.OutOfTime:
		return []lang.Phrase{lang.Say("The time for explaining ran out before a cause was confirmed: --explain-time 10m allows more.")}
	case r.Hints != nil:
		return append([]lang.Phrase{lang.Say("No set of known faults explains all of its outputs.")}, r.Hints.Sentences()...)
	case r.Verdict == verdict.WA && c.Reason != nil:
		return []lang.Phrase{lang.Say("It %v.", c.Reason)}
	case r.Verdict == verdict.WA && r.OnlyGiven:
		return []lang.Phrase{lang.Say("Only the given cases were run. Leave them out to get a diagnosis.")}
	}
	return nil
}

func coverage(r check.Result) []lang.Phrase {
	c, all := r.Passed, len(suite.Cases())
	if c.Given > 0 {
		return []lang.Phrase{lang.Say("Only the given cases were run, so this says nothing of any other input.")}
	}
	passed := []lang.Phrase{lang.Say("%d of the suite's %d inputs", c.Suite, all)}
	if c.Random > 0 {
		passed = append(passed, lang.Say("%d random ones", c.Random))
	}
	if c.Earlier > 0 {
		passed = append(passed, lang.Say("%v that it once failed", lang.Say("%d inputs", c.Earlier)))
	}
	ruledOut := lang.Say("each named fault")
	left := lang.Say("It does not rule out the rarer faults: --full runs the whole suite.")
	if c.Suite >= suite.CatalogueTier {
		ruledOut = lang.Say("each of the %d harmful faults of the catalogue", len(suite.Harmful()))
	}
	if c.Suite == all {
		ruledOut = lang.Say("%v, and any program that only refuses a needed move", ruledOut)
		left = lang.Say("It does not rule out faults of other kinds, or several that hide one another.")
	}
	return []lang.Phrase{lang.Say("It passed %v. That rules out %v.", lang.Join(passed, lang.Say(" and ")), ruledOut), left, proof(r)}
}

// proof says how far a pass is from one, and how to get there.
func proof(r check.Result) lang.Phrase {
	tried := lang.Say("This is no proof: %d of all %d inputs were tried.", r.Passed.Total(), game.NumInputs)
	if r.BatchSweep != "" {
		return lang.Say("%v To prove it, make it answer every line of its input, and run the command below. At this pace that takes up to %v, less whatever part of a run is start-up.", tried, Duration(r.SweepTime()))
	}
	return lang.Say("%v At this pace, %s sweep would take about %v for them all.", tried, text.Program(), Duration(r.SweepTime()))
}

// Duration words a long time roughly.
func Duration(d time.Duration) lang.Phrase {
	if d < 2*time.Hour {
		return lang.Say("%d minutes", int(d/time.Minute)+1)
	}
	return lang.Say("%d hours", int(d.Round(time.Hour).Hours()))
}

// Plays returns the plays that go with a result: the evidence of its diagnosis,
// or else a best play of a wrongly answered game.
func Plays(r check.Result) []Play {
	switch {
	case r.Evidence != nil && isLikelyAccident(r):
		return []Play{BestPlay(r.Evidence.Legal)}
	case r.Evidence != nil:
		return Evidence(*r.Evidence)
	case r.Best != nil:
		return []Play{BestPlay(r.Best)}
	}
	return nil
}

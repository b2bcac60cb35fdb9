package page

import (
	"cmp"
	"slices"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// A Group is everything that one check was given.
type Group struct {
	Results []check.Result
	Skipped []build.Skipped
	Ranked  bool
}

// Finished reports whether nothing was cut short.
func (g Group) Finished() bool {
	return !slices.ContainsFunc(g.Results, func(r check.Result) bool { return !r.Finished })
}

// Checks shows each program's verdict and diagnosis, with the legal play beside
// the faulty one. Several files, or ranked ones, open with a table of them all.
func Checks(g Group, l lang.Language) ([]byte, error) {
	if len(g.Results) == 1 && len(g.Skipped) == 0 && !g.Ranked {
		return programContent(g.Results[0], l).render()
	}
	c := rankingContent(g, l)
	c.Checks = c.Ranking.Rows
	return c.render()
}

type checkSection struct {
	check.Result
	Number               int
	Badge                badge
	Link                 string // to its own page, from an index
	Headline, Why, Cause lang.Phrase
	Time, Memory         string
	Sentences            []lang.Phrase
	Quotations           []view.Quotation
	Stepper              *stepper
}

func newCheckSection(r check.Result, number int) checkSection {
	section := checkSection{
		Result: r, Number: number, Badge: verdictBadge(r.Verdict), Quotations: view.Quotations(r),
		Headline: view.Headline(r), Why: view.Why(r), Cause: view.Cause(r), Sentences: view.Findings(r),
	}
	section.Time, section.Memory = view.Cost(r)
	if plays := view.Plays(r); plays != nil {
		section.Stepper = new(newStepper(r.Counterexample.Dice, plays))
	}
	return section
}

func verdictBadge(v verdict.Verdict) badge {
	if v == "" {
		return badge{lang.Say("not judged"), neutral}
	}
	if v == verdict.AC {
		return badge{lang.Verbatim(string(v)), good}
	}
	return badge{lang.Verbatim(string(v)), bad}
}

// programContent is the page of one program.
func programContent(r check.Result, l lang.Language) content {
	return content{Language: l, Title: view.Verdict(r) + " " + r.Name, Checks: []checkSection{newCheckSection(r, 1)}}
}

type rankingSection struct {
	Title, Rest lang.Phrase
	Ranked      bool
	Rows        []checkSection
	Skipped     []build.Skipped
	NotJudged   badge
}

func rankingContent(g Group, l lang.Language) content {
	ranking := &rankingSection{Ranked: g.Ranked, Skipped: slices.Clone(g.Skipped), NotJudged: verdictBadge("")}
	slices.SortFunc(ranking.Skipped, func(a, b build.Skipped) int { return cmp.Compare(a.Name, b.Name) })
	counts := map[verdict.Verdict]int{}
	for i, r := range g.Results {
		ranking.Rows = append(ranking.Rows, newCheckSection(r, i+1))
		counts[r.Verdict]++
	}
	ranking.Title = lang.Say("%d of %v passed", counts[verdict.AC], lang.Say("%d programs", len(g.Results)-counts[""]))
	if rest := counts[""] + len(g.Skipped); rest > 0 {
		ranking.Rest = lang.Say("Not judged: %v, listed below.", lang.Say("%d other files", rest))
	}
	return content{Language: l, Title: ranking.Title.In(l), Ranking: ranking}
}

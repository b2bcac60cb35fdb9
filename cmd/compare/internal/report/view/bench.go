package view

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Bench is the result of a benchmark.
type Bench struct {
	Rows        []measure.Row
	OfGames     bool          // an operation is one game
	OfRevisions bool          // the rows come in pairs: a benchmark at a revision, then in the working tree
	Gate        *measure.Gate // or nil
}

// TimeHeading says what the times are those of.
func (b Bench) TimeHeading() string {
	if b.OfGames {
		return "time a game"
	}
	return "time an operation"
}

// Baseline returns the name of the first row that the others are set against, or "".
func (b Bench) Baseline() string {
	if i := slices.IndexFunc(b.Rows, func(r measure.Row) bool { return r.Baseline }); i >= 0 {
		return b.Rows[i].Name
	}
	return ""
}

// Notes says how many rounds were run, how to read the rows, and what the statistics warn of.
func (b Bench) Notes() []string {
	notes := []string{b.method()}
	isUnclear := func(r measure.Row) bool {
		return r.Time != nil && r.Time.Comparison != nil && r.Time.Comparison.Unclear
	}
	if slices.ContainsFunc(b.Rows, isUnclear) {
		notes = append(notes, "Unclear means that the interval allows both a change and none. A quieter machine narrows it, and four times the --rounds halves it.")
	}
	for _, r := range b.Rows {
		for _, warning := range Warnings(r) {
			notes = append(notes, "Warning: "+warning)
		}
	}
	return notes
}

func (b Bench) method() string {
	var counts []int
	for _, r := range b.Rows {
		if r.Rounds > 0 {
			counts = append(counts, r.Rounds)
		}
	}
	if counts == nil {
		return "No round gave a time."
	}
	rounds := strconv.Itoa(slices.Min(counts))
	if slices.Max(counts) > slices.Min(counts) {
		rounds += " to " + strconv.Itoa(slices.Max(counts))
	}
	needs := "p < 0.05 and disjoint intervals"
	if b.OfRevisions {
		needs = fmt.Sprintf("a ratio's whole interval beyond %.3g%%", 100*b.Gate.LeastChange())
	}
	return fmt.Sprintf("%s interleaved rounds. A difference needs %s.", rounds, needs)
}

// A Figure is one line of a benchmark's results.
type Figure struct {
	Name, Value, Interval, Versus string
	Failed                        bool
	Statistic                     *measure.Statistic // nil if nothing was measured
}

// Figures words each row's time and, where it was measured, its peak memory.
func Figures(rows []measure.Row) (times, peaks []Figure) {
	for _, r := range rows {
		figure := func(s *measure.Statistic, unit func(float64) string, less, more string) Figure {
			f := Figure{r.Name, "-", "-", versus(r, s, less, more), r.Verdict != verdict.AC, s}
			if s != nil {
				f.Value, f.Interval = unit(s.Median), unit(s.Low)+" to "+unit(s.High)
			}
			return f
		}
		times = append(times, figure(r.Time, text.Seconds, "faster", "slower"))
		if r.Memory != nil {
			peaks = append(peaks, figure(r.Memory, text.Bytes, "smaller", "larger"))
		}
	}
	return times, peaks
}

// Warnings returns why a row's benchmark skipped itself, and what the statistics warn of.
func Warnings(r measure.Row) (warnings []string) {
	if r.Skip != "" {
		warnings = append(warnings, r.Skip)
	}
	for i, s := range []*measure.Statistic{r.Time, r.Memory} {
		if s != nil {
			for _, warning := range s.Warnings {
				warnings = append(warnings, fmt.Sprintf("%s of %s: %v", []string{"time", "memory"}[i], r.Name, warning))
			}
		}
	}
	return warnings
}

var failures = map[verdict.Verdict]string{
	verdict.WA: "wrong", verdict.TLE: "timed out", verdict.MLE: "out of memory", verdict.OLE: "printed too much",
	verdict.RTE: "crashed", verdict.CE: "does not compile",
}

var rulings = map[measure.Ruling]string{
	measure.Within: ", within the margin", measure.Undecided: ", around the margin",
	measure.TooNoisy: ", too noisy to tell", measure.Beyond: ", beyond the margin",
}

func versus(r measure.Row, s *measure.Statistic, less, more string) string {
	switch {
	case r.Verdict == verdict.RTE && r.Revision != "":
		return "RTE: failed, not compared"
	case r.Verdict != verdict.AC:
		return fmt.Sprintf("%s: %s, not compared", r.Verdict, failures[r.Verdict])
	case r.Unpaired && r.Skip != "":
		return "skipped on the other side, not compared"
	case r.Unpaired:
		return "only on this side, not compared"
	case r.Baseline:
		return "baseline"
	case s == nil || s.Comparison == nil:
		return "not compared"
	}
	c := s.Comparison
	p := fmt.Sprintf("(p=%.3f)", c.P)
	if c.P < 0.001 {
		p = "(p<0.001)"
	}
	if r.Revision != "" {
		p += fmt.Sprintf(", ratio %.3f to %.3f%s", c.Low, c.High, rulings[r.Ruling])
	}
	switch {
	case c.Unclear:
		return "unclear " + p
	case !c.Significant:
		return "no difference " + p
	case c.Ratio < 1:
		return fmt.Sprintf("%sx %s %s", text.ThreeDigits(1/c.Ratio), less, p)
	}
	return fmt.Sprintf("%sx %s %s", text.ThreeDigits(c.Ratio), more, p)
}

// WhatFailed returns what a failed Go benchmark or built-in solver had to say, or "".
func WhatFailed(r measure.Row) string {
	failure, ok := r.Failure.(*verdict.Failure) //nolint:errorlint // one inside a harness.Failure is a program's, and has its own warning
	if !ok || r.Verdict == verdict.CE {
		return ""
	}
	return strings.TrimSpace(failure.Reason.String() + "\n" + failure.Stderr)
}

// Replay returns the command that shows a failure of an old commit again, or "".
func Replay(r measure.Row) string {
	if failure, ok := errors.AsType[*verdict.Failure](r.Failure); ok {
		return failure.Replay
	}
	return ""
}

// Coverage says how many benchmarks were compared, and names the rest.
func Coverage(review measure.Review) string {
	line := fmt.Sprintf("Compared %d of %s.", len(review.Compared), lang.Count("%d benchmarks", len(review.Names)))
	if rest := review.Rest(); len(rest) > 0 {
		line += " Not compared: " + strings.Join(rest, ", ") + "."
	}
	return line
}

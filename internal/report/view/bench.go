package view

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/measure"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/text"
)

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
			f := Figure{r.Name, "-", "-", versus(r, s, less, more), r.Verdict != program.AC, s}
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

// Warnings returns what the statistics warn of in a row.
func Warnings(r measure.Row) (warnings []string) {
	for i, s := range []*measure.Statistic{r.Time, r.Memory} {
		if s != nil {
			for _, warning := range s.Warnings {
				warnings = append(warnings, fmt.Sprintf("%s of %s: %v", []string{"time", "memory"}[i], r.Name, warning))
			}
		}
	}
	return warnings
}

var failures = map[program.Verdict]string{
	program.WA: "wrong", program.TLE: "timed out", program.MLE: "out of memory", program.OLE: "printed too much",
	program.RTE: "crashed", program.CE: "does not compile",
}

func versus(r measure.Row, s *measure.Statistic, less, more string) string {
	switch {
	case r.Verdict != program.AC:
		return fmt.Sprintf("%s: %s, not compared", r.Verdict, failures[r.Verdict])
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
	switch {
	case !c.Significant:
		return "no difference " + p
	case c.Ratio < 1:
		return fmt.Sprintf("%sx %s %s", text.ThreeDigits(1/c.Ratio), less, p)
	}
	return fmt.Sprintf("%sx %s %s", text.ThreeDigits(c.Ratio), more, p)
}

package view

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/measure"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Figure is one line of a benchmark's results.
type Figure struct {
	Name, Value, Interval, Versus string
	Statistic                     measure.Statistic
}

// Figures words each row's time and, where it was measured, its peak memory.
func Figures(rows []measure.Row) (times, peaks []Figure) {
	for i, r := range rows {
		figure := func(s measure.Statistic, unit func(float64) string, less, more string) Figure {
			f := Figure{r.Name, unit(s.Median), unit(s.Low) + " to " + unit(s.High), "baseline", s}
			if i > 0 {
				f.Versus = versus(s, less, more)
			}
			return f
		}
		times = append(times, figure(r.Time, text.Seconds, "faster", "slower"))
		if r.Memory != nil {
			peaks = append(peaks, figure(*r.Memory, text.Bytes, "smaller", "larger"))
		}
	}
	return times, peaks
}

func versus(s measure.Statistic, less, more string) string {
	p := fmt.Sprintf("(p=%.3f)", s.P)
	if s.P < 0.001 {
		p = "(p<0.001)"
	}
	switch {
	case !s.Significant:
		return "no difference " + p
	case s.Ratio < 1:
		return fmt.Sprintf("%sx %s %s", text.ThreeDigits(1/s.Ratio), less, p)
	}
	return fmt.Sprintf("%sx %s %s", text.ThreeDigits(s.Ratio), more, p)
}

package view

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/measure"
	"github.com/yutdiff/yutdiff/internal/text"
)

// TimeVersus sets a time against the baseline's.
func TimeVersus(s measure.Statistic) string { return versus(s, "faster", "slower") }

// MemoryVersus sets a peak against the baseline's.
func MemoryVersus(s measure.Statistic) string { return versus(s, "smaller", "larger") }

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

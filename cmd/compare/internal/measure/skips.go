package measure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/text"
)

// neverTimed returns the benchmarks that have skipped themselves, and that neither side has a result or a failure of.
func neverTimed(sides []*testBinary) []string {
	var skipped, others []string
	for _, side := range sides {
		skipped = slices.AppendSeq(skipped, maps.Keys(side.skips))
		others = append(others, side.names...)
	}
	skipped = slices.DeleteFunc(skipped, func(name string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return runsIn(other, name) })
	})
	slices.Sort(skipped)
	return slices.Compact(skipped)
}

// describeSkip says on which side a benchmark skipped itself, and why. It is "" if it did so on neither.
func describeSkip(sides []*testBinary, name string) (description string) {
	for _, side := range sides {
		said, hasSkipped := side.skipOf(name)
		if !hasSkipped {
			continue
		}
		reason := cmp.Or(text.Tail(strings.Join(strings.Fields(said), " "), 300), "it gave no reason")
		if description != "" {
			return fmt.Sprintf("on both sides, %s skipped itself: %s", shortName(name), reason)
		}
		description = fmt.Sprintf("%s@%s skipped itself: %s", shortName(name), side.Revision, reason)
	}
	return description
}

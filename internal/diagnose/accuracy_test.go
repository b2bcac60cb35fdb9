//go:build long && unix

package diagnose_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

var seed = flag.Uint64("seed", 1, "seed of the faulty programs; the manual's figures are those of 1")

// draw picks a family and then a harmful fault of it, so that every kind of edit counts alike.
func draw(r *rand.Rand, families []faults.Family) *faults.Fault {
	members := slices.DeleteFunc(faults.In(families[r.IntN(len(families))]), suite.Harmless)
	return members[r.IntN(len(members))]
}

// drawSeveral returns n edits of the rules, each of which changes some answer.
func drawSeveral(r *rand.Rand, n int) (drawn diagnose.Explanation) {
	families := slices.DeleteFunc(slices.Clone(faults.Families), func(f faults.Family) bool { return f == faults.SearchMistake })
	for len(drawn) < n {
		f := draw(r, families)
		if !slices.ContainsFunc(drawn, func(other *faults.Fault) bool { return other == f || f.Entry != "" && other.Entry == f.Entry }) {
			drawn = append(drawn, f)
		}
	}
	return drawn
}

func isPartOf(part, whole diagnose.Explanation) bool {
	return !slices.ContainsFunc(part, func(f *faults.Fault) bool { return !slices.Contains(whole, f) })
}

func cpuTime(t *testing.T) time.Duration {
	t.Helper()
	var usage syscall.Rusage
	assert.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// grade diagnoses each program, and returns a row of the manual's table.
func grade(t *testing.T, title string, programs []diagnose.Explanation, leastExplained float64) string {
	t.Helper()
	var explained, inPart, wrongly int
	var costs []time.Duration
	for _, truth := range programs {
		answer, before := faults.Game(truth...).Answer, cpuTime(t)
		d := explain(t, answer).Diagnosis
		costs = append(costs, cpuTime(t)-before)
		if cost := costs[len(costs)-1]; cost > 10*time.Second {
			t.Log(truth, "took", cost)
		}
		switch {
		case d == nil:
			t.Log("not explained:", truth)
		case solvertest.PredictsFreshOutputs(d.Explanations[0], answer):
			explained++
		case slices.ContainsFunc(d.Explanations, func(e diagnose.Explanation) bool { return isPartOf(e, truth) }):
			inPart++
			t.Log(truth, "was explained in part, as", d.Explanations[0])
		default:
			wrongly++
			t.Error(truth, "was taken for", d.Explanations[0])
		}
	}
	slices.Sort(costs)
	t.Logf("%s: CPU time: median %v, at most %v", title, costs[len(costs)/2], costs[len(costs)-1])
	assert.GreaterOrEqual(t, float64(explained)/float64(len(programs)), leastExplained, title)
	return fmt.Sprintf("| %s | %d | %d | %d | %d |\n", title, len(programs), explained, inPart, wrongly)
}

func singleEdits(n int) (programs []diagnose.Explanation) {
	r := gen.Seeded(*seed)
	for range n {
		programs = append(programs, diagnose.Explanation{draw(r, faults.Families)})
	}
	return programs
}

func severalEdits(n int) (programs []diagnose.Explanation) {
	r := gen.Seeded(*seed)
	for i := range n {
		programs = append(programs, drawSeveral(r, 2+i%3))
	}
	return programs
}

// These are the first programs of the manual's figures. Three of the twelve hide a rare fault behind another.
func TestLongEditsOfTheRulesAreExplained(t *testing.T) {
	t.Log(grade(t, "one", singleEdits(25), 0.96))
	t.Log(grade(t, "several", severalEdits(12), 0.75))
}

func TestLongFaultsAreNamed(t *testing.T) {
	for _, want := range [][][]string{
		{{"score-38-as-83"}}, // past the scores that the catalogue lists
		{{"blocked-move-passes"}, {"die-may-be-skipped"}},
		{{"last-die-ignored", "score-38-as-36"}},
	} {
		d := explain(t, planted(t, want[0]...)).Diagnosis
		require.NotNil(t, d, want)
		var got [][]string
		for _, e := range d.Explanations {
			got = append(got, faults.IDs(e))
		}
		assert.Equal(t, want, got)
	}
}

func TestLongAnExplanationThatMostlyHoldsIsOnlyAHint(t *testing.T) {
	faulty := planted(t, "inner-30-is-blue")
	found := explain(t, func(dice []int) int {
		if solvertest.Scramble(dice, 0)%10 == 0 {
			return faulty(dice) + 50
		}
		return faulty(dice)
	})
	assert.Nil(t, found.Diagnosis)
	require.NotNil(t, found.Hints.Guess)
	assert.Equal(t, "inner-30-is-blue", found.Hints.Guess.String())
}

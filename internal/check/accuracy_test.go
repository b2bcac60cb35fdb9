//go:build long

package check_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

type grade int

const (
	namedAlone grade = iota
	namedAmongLookAlikes
	halfNamed // one fault of a pair, and nothing that the program lacks
	notNamed
	namedWrongly
	grades
)

// gradeOf takes an explanation as right if its whole table is the program's.
func gradeOf(t *testing.T, truth diagnose.Explanation) grade {
	faulty := faults.Game(truth...)
	r := judge(t, check.Options{Full: true}, faulty.Answer)
	assert.LessOrEqual(t, r.Runs, max(suite.NamedTier, r.Passed.Total()+1)+40+shrinkRuns(r), "%v", faults.IDs(truth))
	if r.Diagnosis == nil {
		t.Log("not named:", faults.IDs(truth), r.Verdict)
		return notNamed
	}
	listed, table := r.Diagnosis.Explanations, faulty.Table(1)
	isRight := func(e diagnose.Explanation) bool {
		return slices.Equal(e, truth) || slices.Equal(faults.Game(e...).Table(1), table)
	}
	isHalf := func(e diagnose.Explanation) bool { return len(e) == 1 && slices.Contains(truth, e[0]) }
	switch {
	case len(listed) == 1 && isRight(listed[0]):
		return namedAlone
	case slices.ContainsFunc(listed, isRight):
		return namedAmongLookAlikes
	case slices.ContainsFunc(listed, isHalf):
		t.Log("half named:", faults.IDs(truth))
		return halfNamed
	}
	t.Error(faults.IDs(truth), "was taken for", explanations(r))
	return namedWrongly
}

// shrinkRuns is a generous allowance for the shrinking that follows a failed diagnosis.
func shrinkRuns(r check.Result) int {
	if r.Diagnosis == nil {
		return 1000
	}
	return 0
}

// sample draws candidates of one size that change some answer.
func sample(size, n int) (drawn []diagnose.Explanation) {
	all := slices.DeleteFunc(diagnose.Candidates(), func(e diagnose.Explanation) bool { return len(e) != size })
	for _, i := range gen.Seeded(1).Perm(len(all)) {
		if len(drawn) < n && (size == 1 || !slices.Equal(faults.Game(all[i]...).Table(2), faults.Truth())) {
			drawn = append(drawn, all[i])
		}
	}
	return drawn
}

// arbitrary is wrong in the nth of many ways that no rule of the game describes.
func arbitrary(n int) func([]int) int {
	nearly := faults.Game(suite.Harmful()[n]).Answer
	return func(dice []int) int {
		right, noise := game.True.Answer(dice), scramble(dice, n)
		switch n % 5 {
		case 0: // off by one, now and then
			if noise%(2+5*n) == 0 {
				return right + 1 - 2*(n%2)
			}
		case 1: // a cap, like a bad bound
			return min(right, 200+n)
		case 2: // two dice read in the wrong order
			at := n / 5 % 9
			return game.True.Answer(slices.Concat(dice[:at], []int{dice[at+1], dice[at]}, dice[at+2:]))
		case 3: // one die misread
			dice[n/5%10] = 1 + n/5%5
			return game.True.Answer(dice)
		case 4: // a fault of the catalogue, a third of the time
			if noise%3 == 0 {
				return nearly(dice)
			}
		}
		return right
	}
}

func TestLongTheManualsTableOfDiagnoses(t *testing.T) {
	jobs := runtime.GOMAXPROCS(0)
	var table strings.Builder
	row := func(name string, programs []diagnose.Explanation, leastRight float64) {
		var count [grades]int
		for _, g := range parallel.Map(programs, jobs, func(e diagnose.Explanation) grade { return gradeOf(t, e) }) {
			count[g]++
		}
		right := 100 * float64(count[namedAlone]+count[namedAmongLookAlikes]) / float64(len(programs))
		assert.GreaterOrEqual(t, right, leastRight, name)
		fmt.Fprintf(&table, "| %d %s | %.1f%% | %d | %d | %d | %d | %d |\n", len(programs), name, right,
			count[namedAlone], count[namedAmongLookAlikes], count[halfNamed], count[notNamed], count[namedWrongly])
	}
	named := slices.DeleteFunc(diagnose.Candidates(), func(e diagnose.Explanation) bool { return len(e) > 1 || e[0].Family != faults.Named })
	row("named faults (all)", named, 100)
	row("single faults", sample(1, 200), 95)
	row("pairs", sample(2, 100), 80)
	solvertest.RequireInDocs(t, "checking.md", table.String())

	results := make([]check.Result, 50)
	parallel.Each(len(results), jobs, func(n int) { results[n] = judge(t, check.Options{Full: true}, arbitrary(n)) })
	failed := 0
	for n, r := range results {
		assert.Nil(t, explanations(r), "arbitrary program %d", n)
		if r.Verdict == program.WA {
			failed++
		}
	}
	solvertest.RequireInDocs(t, "checking.md", fmt.Sprintf("Of %d programs that are wrong in arbitrary ways, %d got WA and none got a diagnosis", len(results), failed))
}

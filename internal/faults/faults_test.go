package faults_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestExposureCountsOfFaultsSeenInPublicSolutions(t *testing.T) {
	for id, want := range map[string]int{
		"finished-piece-passes": 127,
		"blocked-move-passes":   80_895,
		"routes-never-meet":     1_866_733,
		"thirties-collide":      124_373,
		"collide-by-number":     267_169,
		"inner-30-is-blue":      6_335_145,
		"finish-scores":         9_435_919,
		"no-collisions":         3_208_649,
	} {
		e := faults.Expose(solvertest.Faults(t, id)[0])
		assert.Equal(t, want, e.Inputs, id)
		assert.Equal(t, game.True.Answer(e.Simplest.Dice()), e.Want, id)
		assert.Equal(t, faults.Game(e.Fault).Answer(e.Simplest.Dice()), e.Got, id)
		assert.NotEqual(t, e.Want, e.Got, id)
	}
}

func TestFaultsGiveTheOutputsOfPublicSolutions(t *testing.T) {
	for id, line := range map[string]string{
		"finished-piece-passes":    "5 5 5 5 5 5 5 1 1 5 -> 195",
		"blocked-move-passes":      "5 5 5 5 5 1 1 1 1 1 -> 173",
		"routes-never-meet":        "5 1 2 3 4 5 5 3 2 4 -> 218",
		"routes-apart-on-inner-30": "2 4 5 2 4 2 3 3 5 2 -> 219",
		"thirties-collide":         "3 4 3 4 2 5 5 3 3 4 -> 202",
		"no-shortcut-30":           "2 4 5 2 4 2 3 3 5 2 -> 216",
		"stuck-on-40":              "5 5 4 4 3 2 5 3 5 1 -> 229",
		"exact-finish-forbidden":   "5 4 1 4 5 2 1 3 4 4 -> 226",
		"jump-inner-26-by-3-to-40": "2 3 3 4 2 5 5 2 3 3 -> 218",
	} {
		c, err := cases.ParseLine(line)
		require.NoError(t, err)
		assert.Equal(t, c.Want, solvertest.Planted(t, id).Run(c.Dice).Answer, id)
	}
}

func TestFaultsCompose(t *testing.T) {
	dice := []int{5, 5, 5, 5, 5, 5, 5, 1, 1, 5}
	answer := func(ids ...string) int { return solvertest.Planted(t, ids...).Run(dice).Answer }
	both := answer("finished-piece-passes", "score-10-as-11")
	assert.Greater(t, both, max(answer("finished-piece-passes"), answer("score-10-as-11")))
	assert.Equal(t, both, answer("score-10-as-11", "finished-piece-passes"))
	assert.Equal(t, 159, answer(), "a fault leaked into the true rules")
}

func TestEveryFaultIsDescribed(t *testing.T) {
	id := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)+$`)
	for _, f := range faults.All() {
		rule := f.Rule.String()
		require.Regexp(t, id, f.ID)
		require.NotEmpty(t, f.AsIf.String(), f.ID)
		require.True(t, strings.HasSuffix(rule, ".") && strings.Contains(rule, ": "), "%s: %s", f.ID, rule)
		require.Contains(t, faults.Families, f.Family, f.ID)
	}
}

// The long tests of cmd/compare hold the ids to those of each release.
func TestIDsAreUnique(t *testing.T) {
	assert.Len(t, faults.All(), len(faults.Sorted(faults.All())))
}

func TestAnyScoreHasAnID(t *testing.T) {
	assert.Equal(t, 380, solvertest.Planted(t, "score-2-as-380").Run([]int{1}).Answer)
	for _, id := range []string{"score-2-as-1000", "score-2-as-060", "score-3-as-60", "score-2-as-2"} {
		_, err := faults.Lookup(id)
		require.ErrorContains(t, err, "no fault has the id", id)
	}
}

func TestAPieceThatFinishesExactlyBurnsOneDie(t *testing.T) {
	faulty := faults.Game(solvertest.Faults(t, "one-piece", "exact-finish-rests")...)
	assert.Equal(t, 40, faulty.Answer([]int{5, 5, 3, 1}), "10, inner 30, exactly the finish, and once more")
	assert.Zero(t, faulty.Answer([]int{5, 5, 4, 1}), "an overshoot is done")
	assert.Zero(t, faulty.Answer([]int{5, 5, 3, 1, 1}), "only once more")
}

package impls_test

import (
	"go/build"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func eachSolver(t *testing.T, test func(*testing.T, harness.Solver)) {
	t.Helper()
	for _, s := range impls.All() {
		t.Run(s.Name, func(t *testing.T) { test(t, s) })
	}
}

func TestGroundTruth(t *testing.T) {
	eachSolver(t, func(t *testing.T, s harness.Solver) {
		for _, c := range solvertest.GroundTruth(t) {
			if len(c.Dice) > s.MaxDice {
				continue
			}
			got, err := s.Solve(c.Dice)
			require.NoError(t, err)
			assert.Equal(t, c.Want, got, "%v", c.Where)
		}
	})
}

func TestBadDieIsAnError(t *testing.T) {
	eachSolver(t, func(t *testing.T, s harness.Solver) {
		for _, die := range []int{0, 6, -1, 1 << 30} {
			_, err := s.Solve([]int{1, die})
			require.Error(t, err, "a die of %d", die)
		}
		_, err := s.Solve(append(slices.Repeat([]int{1}, 200), 9))
		require.Error(t, err, "a bad die at the end of a game too long to play")
	})
}

func TestNoDiceAndUnplayableDiceScoreZero(t *testing.T) {
	eachSolver(t, func(t *testing.T, s harness.Solver) {
		for _, n := range []int{0, 13, 17, 84, 85, 1000} {
			if n > s.MaxDice {
				continue
			}
			got, err := s.Solve(slices.Repeat([]int{5}, n))
			require.NoError(t, err)
			assert.Zero(t, got, "%d fives", n)
		}
	})
}

func TestConcurrentCallsShareTheirArgument(t *testing.T) {
	eachSolver(t, func(t *testing.T, s harness.Solver) {
		games, pristine := gen.Games(gen.Mixed, 1, 8, 8), gen.Games(gen.Mixed, 1, 8, 8)
		parallel.Each(64, 16, func(i int) {
			got, err := s.Solve(games[i%8])
			assert.NoError(t, err)
			assert.Equal(t, game.True.Answer(pristine[i%8]), got)
		})
		assert.Equal(t, pristine, games)
	})
}

func TestBitmaskTakesGamesPastItsLimit(t *testing.T) {
	for _, dice := range gen.Games(gen.Mixed, 2, 20, bitmask.MaxDice+3) {
		got, err := bitmask.Solve(dice)
		require.NoError(t, err)
		assert.Equal(t, game.True.Answer(dice), got, "%v", dice)
	}
}

func TestBitmaskDoesNotAllocate(t *testing.T) {
	dice := gen.Games(gen.Uniform, 1, 1, 10)[0]
	assert.Zero(t, testing.AllocsPerRun(10, func() { _, _ = bitmask.Solve(dice) }))
}

// Solvers that shared code could share a bug, and then agree on it.
func TestEverySolverFolderIsListedAndImportsOnlyTheStandardLibrary(t *testing.T) {
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		assert.True(t, slices.ContainsFunc(impls.All(), func(s harness.Solver) bool { return s.Name == entry.Name() }), "%s is not in All", entry.Name())
		pkg, err := build.ImportDir(entry.Name(), 0)
		require.NoError(t, err)
		for _, path := range pkg.Imports {
			assert.NotContains(t, path, ".", "%s imports %s", entry.Name(), path)
		}
		assert.Empty(t, pkg.EmbedPatterns, "%s embeds files", entry.Name())
	}
}

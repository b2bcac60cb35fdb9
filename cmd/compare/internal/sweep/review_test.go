package sweep_test

import (
	"context"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

const wrongInput = 3125 + 2000

// wrongWhen returns a solver that may be wrong on one input, by how often it has been given that.
func wrongWhen(isWrong func(times int32) bool) call.Func {
	var times atomic.Int32
	return func(dice []int) (int, error) {
		if game.InputOf(dice) == wrongInput && isWrong(times.Add(1)) {
			return 0, nil
		}
		return bitmask.Solve(dice)
	}
}

func always(int32) bool     { return true }
func once(times int32) bool { return times == 1 }

var (
	known       = sweep.Build{Digest: "b", Code: "first"}
	unknown     = sweep.Build{Digest: "b", Code: "first", Unknown: "it is a command with arguments"}
	otherLimits = sweep.Build{Digest: "c", Code: "first"}
	otherCode   = sweep.Build{Digest: "c", Code: "second"}
)

func runAs(ctx context.Context, dir string, build sweep.Build, solve call.Func) (state sweep.State, notes string, err error) {
	s := small(dir, nothing)
	s.Solver.Solve, s.Build, s.AnyBuild, s.Note = solve, build, true, func(note string) { notes += note }
	state, err = s.Run(ctx)
	return state, notes, err
}

func TestWhenASavedFailureThatDoesNotShowIsGone(t *testing.T) {
	for name, tc := range map[string]struct {
		fails      func(int32) bool
		then, now  sweep.Build
		isGone     bool
		keepsCount bool
	}{
		"every time, in the same build":     {fails: always, then: known, now: known, keepsCount: true},
		"every time, in an unknown build":   {fails: always, then: unknown, now: unknown, isGone: true},
		"every time, under other limits":    {fails: always, then: known, now: otherLimits, isGone: true},
		"every time, in other code":         {fails: always, then: known, now: otherCode, isGone: true},
		"once, in the same build":           {fails: once, then: known, now: known, keepsCount: true},
		"once, in an unknown build":         {fails: once, then: unknown, now: unknown},
		"once, under other limits":          {fails: once, then: known, now: otherLimits},
		"once, in state that names no code": {fails: once, then: sweep.Build{Digest: "a"}, now: otherCode},
		"once, in other code":               {fails: once, then: known, now: otherCode, isGone: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			first, _, err := runAs(t.Context(), dir, tc.then, wrongWhen(tc.fails))
			require.NoError(t, err)
			path := filepath.Join(dir, "shard-2-of-3125.json")
			saved, err := os.ReadFile(path)
			require.NoError(t, err)

			state, notes, err := runAs(t.Context(), dir, tc.now, bitmask.Solve)
			require.NoError(t, err)
			if tc.isGone {
				assert.True(t, state.Done() && !state.Failed())
				assert.Contains(t, notes, "is gone")
				assert.Positive(t, state.Saved, "the inputs before the failure are kept")
				assert.LessOrEqual(t, state.Saved, 2000)
				return
			}
			assert.Equal(t, first.Simplest, state.Simplest)
			assert.Contains(t, notes, "once it is mended, begin again in another folder")
			assert.Equal(t, tc.keepsCount, state.Checked > 0)
			after, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, string(saved), string(after))
		})
	}
}

func TestAFailureWhoseTracingWasCutShortStands(t *testing.T) {
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	_, _, err := runAs(ctx, dir, unknown, wrongWhen(func(int32) bool { interrupt(); return true }))
	require.ErrorIs(t, err, context.Canceled)

	state, _, err := runAs(t.Context(), dir, unknown, bitmask.Solve)
	require.NoError(t, err)
	assert.True(t, state.Failed())
}

func TestAFailureThatShowsNowAndThenIsNotTakenForGone(t *testing.T) {
	dir := t.TempDir()
	_, _, err := runAs(t.Context(), dir, unknown, wrongWhen(always))
	require.NoError(t, err)
	for _, solve := range []call.Func{wrongWhen(func(times int32) bool { return times == 5 }), bitmask.Solve} {
		state, _, err := runAs(t.Context(), dir, unknown, solve)
		require.NoError(t, err)
		assert.True(t, state.Failed())
	}
}

func TestAFailureThatOnlyTheSampleSawStands(t *testing.T) {
	dir := t.TempDir()
	_, _, err := runAs(t.Context(), dir, known, bitmask.Solve)
	require.NoError(t, err)
	var calls atomic.Int32
	wrongAtFirst := func(dice []int) (int, error) {
		if calls.Add(1) == 1 {
			return 0, nil
		}
		return bitmask.Solve(dice)
	}
	for range 2 {
		state, _, err := runAs(t.Context(), dir, known, wrongAtFirst)
		require.NoError(t, err)
		assert.True(t, state.Failed())
	}
}

func TestAfterAPartialMendTheCountIsThatOfANewSweep(t *testing.T) {
	wrongFromHereOn := func(dice []int) (int, error) {
		if game.InputOf(dice) >= wrongInput {
			return 0, nil
		}
		return bitmask.Solve(dice)
	}
	for _, builds := range [][2]sweep.Build{{known, otherCode}, {unknown, unknown}} {
		dir := t.TempDir()
		state, _, err := runAs(t.Context(), dir, builds[0], wrongFromHereOn)
		require.NoError(t, err)
		require.Equal(t, 1125, state.Differ)

		state, _, err = runAs(t.Context(), dir, builds[1], wrongWhen(always))
		require.NoError(t, err)
		assert.Equal(t, []int{3125, 1}, []int{state.Checked, state.Differ})
	}
}

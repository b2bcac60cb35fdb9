package sweep_test

import (
	"context"
	"fmt"
	"math"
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
	known   = sweep.Build{Digest: "b"}
	unknown = sweep.Build{Digest: "b", Unknown: "it is a command with arguments"}
	another = sweep.Build{Digest: "c"}
)

// sweepAs gives --any-build, which must have no say in what becomes of a failure.
func sweepAs(dir string, build sweep.Build, solve call.Func) sweep.Sweep {
	s := small(dir, nothing)
	s.Solver.Solve, s.Build, s.AnyBuild = solve, build, true
	return s
}

func statesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.json"))
	require.NoError(t, err)
	states := map[string]string{}
	for _, path := range paths {
		contents, err := os.ReadFile(path)
		require.NoError(t, err)
		states[path] = string(contents)
	}
	return states
}

func TestAFailureIsFinalForItsFolder(t *testing.T) {
	for name, tc := range map[string]struct {
		fails     func(int32) bool
		then, now sweep.Build
		shard     int
		goesOn    bool
	}{
		"every time, in the same build":   {always, known, known, 2, true},
		"once, in the same build":         {once, known, known, 2, true},
		"every time, in an unknown build": {always, unknown, unknown, 2, false},
		"once, in an unknown build":       {once, unknown, unknown, 2, false},
		"every time, in another build":    {always, known, another, 2, false},
		"once, in another build":          {once, known, another, 2, false},
		"another shard of the same build": {always, known, known, 3, true},
		"another shard of another build":  {always, known, another, 3, false},
	} {
		for _, anyBuild := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", ", anyBuild), func(t *testing.T) {
				dir := t.TempDir()
				first, err := sweepAs(dir, tc.then, wrongWhen(tc.fails)).Run(t.Context())
				require.NoError(t, err)
				before := statesIn(t, dir)

				var shown *sweep.Difference
				mended := sweepAs(dir, tc.now, bitmask.Solve)
				mended.AnyBuild, mended.Shard.Index = anyBuild, tc.shard
				mended.FoundSaved = func(saved sweep.State) { shown = saved.Simplest }
				state, err := mended.Run(t.Context())
				assert.Equal(t, first.Simplest, shown)
				if tc.goesOn {
					require.NoError(t, err)
					assert.True(t, state.Done())
				} else {
					require.ErrorContains(t, err, "begin again in another folder")
					assert.NotContains(t, err.Error(), "--any-build")
					assert.Zero(t, state.Tally)
					assert.Equal(t, before, statesIn(t, dir))
				}

				merged, err := sweep.Merge(dir, false)
				require.NoError(t, err)
				assert.Equal(t, first.Simplest, merged.Simplest)
			})
		}
	}
}

func TestAFailureWhoseTracingWasCutShortIsFinal(t *testing.T) {
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := sweepAs(dir, known, wrongWhen(func(int32) bool { interrupt(); return true })).Run(ctx)
	require.ErrorIs(t, err, context.Canceled)

	state, err := sweepAs(dir, known, bitmask.Solve).Run(t.Context())
	require.NoError(t, err)
	assert.True(t, state.Failed())
}

func TestAFailureThatOnlyTheSampleSawIsFinal(t *testing.T) {
	for name, tc := range map[string]struct {
		now                 sweep.Build
		times               int32
		interrupts, isFlaky bool
		err                 string
	}{
		"once":             {now: known, times: 1, isFlaky: true},
		"twice":            {now: known, times: 2, isFlaky: true},
		"every time":       {now: known, times: math.MaxInt32},
		"before Ctrl-C":    {now: known, times: 1, interrupts: true},
		"in another build": {now: another, times: math.MaxInt32, err: "begin again in another folder"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			_, err := sweepAs(dir, known, bitmask.Solve).Run(t.Context())
			require.NoError(t, err)

			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			state, err := sweepAs(dir, tc.now, wrongWhen(func(times int32) bool {
				if tc.interrupts {
					interrupt()
				}
				return times <= tc.times
			})).Run(ctx)
			if tc.err != "" {
				require.ErrorContains(t, err, tc.err)
			} else {
				require.NoError(t, err)
				assert.True(t, state.Failed())
			}

			state, err = sweepAs(dir, tc.now, bitmask.Solve).Run(t.Context())
			require.NoError(t, err)
			require.True(t, state.Failed())
			assert.Equal(t, tc.isFlaky, state.Simplest.Flaky != "")
		})
	}
}

package sweep_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/impls/bitmask"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

var errOurs = fmt.Errorf("%w: the disk is full", call.ErrNotRun)

// small sweeps the second 3,125 inputs with a solver that is wrong when the
// last die is a 5 and panics when the last two are 5 1: 625 and 125 inputs.
func small(dir string, before func(dice []int) error) sweep.Sweep {
	solve := func(dice []int) (int, error) {
		if err := before(dice); err != nil {
			return 0, err
		}
		if dice[8] == 5 && dice[9] == 1 {
			panic("boom")
		}
		answer, err := bitmask.Solve(dice)
		return answer + dice[9]/5, err
	}
	return sweep.Sweep{
		Solver: engine.Solver{Name: "s", Solve: solve}, Build: sweep.Build{Digest: "b"},
		Origin: fresh.Origin{Command: func([][]int) string { return "" }},
		Shard:  game.Shard{Index: 2, Count: 3125}, Dir: dir, Jobs: 3,
		Progress: func(sweep.State, time.Duration) {}, FoundSaved: func(sweep.State) {}, Note: func(string) {},
	}
}

func nothing([]int) error { return nil }

var smallTally = sweep.Tally{Checked: 3125, Differ: 750, Unanswered: 125, Simplest: &sweep.Difference{Dice: []int{1, 1, 1, 1, 2, 1, 1, 1, 1, 5}, Want: 135, Got: "136"}}

func TestShardsCoverEveryInputOnce(t *testing.T) {
	for _, count := range []int{1, 7, 1000} {
		total := 0
		for index := 1; index <= count; index++ {
			total += game.Shard{Index: index, Count: count}.Size()
		}
		assert.Equal(t, game.NumInputs, total)
	}
	for _, bad := range []string{"0/4", "5/4", "1", "a/b", "1/9765626", "1/2/3"} {
		_, err := sweep.ParseShard(bad)
		assert.ErrorContains(t, err, "is not a shard")
	}
}

func TestAnInterruptedSweepResumesWithoutLossOrRepeat(t *testing.T) {
	dir := t.TempDir()
	var calls atomic.Int32
	var called sync.Map // a failure is run again, so calls alone would count too many
	for attempt := 1; ; attempt++ {
		ctx, interrupt := context.WithCancel(t.Context())
		state, err := small(dir, func(dice []int) error {
			if _, again := called.LoadOrStore(game.InputOf(dice), true); again {
				return nil
			}
			if calls.Add(1)%700 == 0 {
				interrupt()
			}
			return nil
		}).Run(ctx)
		interrupt()
		require.EqualValues(t, calls.Load(), state.Checked)
		if state.Done() {
			assert.Greater(t, attempt, 1)
			assert.Equal(t, smallTally, state.Tally)
			return
		}
		require.ErrorIs(t, err, context.Canceled)
	}
}

func TestOurOwnTroubleIsNotCountedAgainstTheSolver(t *testing.T) {
	dir := t.TempDir()
	state, err := small(dir, func(dice []int) error {
		if game.InputOf(dice) == 3125+1000 {
			return errOurs
		}
		return nil
	}).Run(t.Context())
	require.ErrorIs(t, err, errOurs)
	assert.Equal(t, 1000, state.Checked)

	state, err = small(dir, nothing).Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, smallTally, state.Tally)
}

func TestAHangEndsTheSweepAndIsNoWrongAnswer(t *testing.T) {
	s := small("", func(dice []int) error {
		if game.InputOf(dice) == 3125+2 {
			<-t.Context().Done()
		}
		return nil
	})
	s.Solver.Timeout = 200 * time.Millisecond
	state, err := s.Run(t.Context())
	require.ErrorIs(t, err, sweep.ErrHung)
	assert.Equal(t, []int{3, 1, 1}, []int{state.Checked, state.Differ, state.Unanswered})
}

func TestAnotherBuildGoesOnOnlyWhenTold(t *testing.T) {
	dir := t.TempDir()
	_, err := sweepAs(dir, known, bitmask.Solve).Run(t.Context())
	require.NoError(t, err)
	next := sweepAs(dir, another, bitmask.Solve)
	next.AnyBuild, next.Shard.Index = false, 3
	_, err = next.Run(t.Context())
	require.ErrorContains(t, err, "if it is the same program, add --any-build; a changed program needs a new folder")

	next.AnyBuild = true
	state, err := next.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{"b"}, state.OtherBuilds)
	merged, err := sweep.Merge(dir, false)
	require.NoError(t, err)
	assert.Equal(t, 2, merged.Builds)

	next.Build.Digest, next.AnyBuild = "d", false
	_, err = next.Run(t.Context())
	require.ErrorContains(t, err, "another build")
}

func TestStateOfAnotherSweepIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	_, err := sweepAs(dir, known, bitmask.Solve).Run(t.Context())
	require.NoError(t, err)
	for want, change := range map[string]func(*sweep.Sweep){
		"the solver s, not other":       func(s *sweep.Sweep) { s.Solver.Name = "other" },
		"another build of s (b, not c)": func(s *sweep.Sweep) { s.Build.Digest = "c" },
		"a split into 3125, not 9":      func(s *sweep.Sweep) { s.Shard.Count = 9 },
	} {
		s := small(dir, nothing)
		change(&s)
		_, err := s.Run(t.Context())
		assert.ErrorContains(t, err, "shard-2-of-3125.json belongs to "+want)
	}
}

func TestDamagedStateIsRefusedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	_, err := small(dir, nothing).Run(t.Context())
	require.NoError(t, err)
	path := filepath.Join(dir, "shard-2-of-3125.json")
	saved, err := os.ReadFile(path)
	require.NoError(t, err)

	good := string(saved)
	for damaged, want := range map[string]string{
		"":                 "is damaged",
		good[:len(good)/2]: "is damaged",
		strings.Replace(good, `"differ":750`, `"differ":0`, 1): "is damaged",
		strings.Replace(good, `"version":1`, `"version":2`, 1): "has format version 2",
	} {
		require.NoError(t, os.WriteFile(path, []byte(damaged), 0o600))
		_, err := small(dir, nothing).Run(t.Context())
		require.ErrorContains(t, err, path+" "+want)
		_, err = sweep.Merge(dir, false)
		require.ErrorContains(t, err, path+" "+want)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, damaged, string(after))
	}
}

func TestOneShardIsSweptByOneProcessAtATime(t *testing.T) {
	dir := t.TempDir()
	var second error
	first := small(dir, nothing)
	first.Progress = func(sweep.State, time.Duration) { _, second = small(dir, nothing).Run(t.Context()) }
	_, err := first.Run(t.Context())
	require.NoError(t, err)
	require.ErrorContains(t, second, "another process is sweeping shard 2/3125")
}

// The files of testdata/version-1 are state as users have it. Never regenerate them.
func TestVersion1StateMergesAndResumes(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/version-1")))
	merged, err := sweep.Merge(dir, false)
	require.NoError(t, err)
	assert.Equal(t, sweep.Merged{
		Solver: "s", Shards: 3125, Builds: 1, Unverified: true, Tally: sweep.Tally{Checked: 1000 + 3125, Differ: 240 + 750, Simplest: smallTally.Simplest},
		Missing: []sweep.Span{{From: 1, To: 1}, {From: 3, To: 9}, {From: 11, To: 3125}}, Unfinished: []sweep.Span{{From: 2, To: 2}},
	}, merged)
	assert.False(t, merged.Complete())

	state, err := small(dir, nothing).Run(t.Context())
	require.NoError(t, err)
	resumed := smallTally
	resumed.Unanswered -= 40 // the first release did not count them apart
	assert.Equal(t, resumed, state.Tally)
}

func TestASolverWhoseCallsShareABufferIsCalledFlaky(t *testing.T) {
	// It is wrong whenever another call is running, as it would be with a global array.
	var running atomic.Int32
	s := small("", nothing)
	s.Solver.Solve = func(dice []int) (int, error) {
		others := running.Add(1) - 1
		defer running.Add(-1)
		time.Sleep(10 * time.Microsecond)
		answer, err := bitmask.Solve(dice)
		return answer + int(others), err
	}
	s.Shard.Count = 31250
	state, err := s.Run(t.Context())
	require.NoError(t, err)
	require.NotNil(t, state.Simplest)
	assert.Contains(t, state.Simplest.Flaky, "then answered "+strconv.Itoa(state.Simplest.Want))
}

func TestAFailureAfterTheLastInputIsSaved(t *testing.T) {
	dir := t.TempDir()
	var calls atomic.Int32
	s := small(dir, nothing)
	s.Solver.Solve = func(dice []int) (int, error) {
		if calls.Add(1) > 3125 { // the slowest inputs are being timed again
			return 0, nil
		}
		return bitmask.Solve(dice)
	}
	state, err := s.Run(t.Context())
	require.NoError(t, err)
	require.True(t, state.Done() && state.Failed())

	merged, err := sweep.Merge(dir, false)
	require.NoError(t, err)
	assert.True(t, merged.Failed())
}

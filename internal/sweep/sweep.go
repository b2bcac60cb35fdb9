// Package sweep runs a solver on every ten-dice input and compares it with the
// table. A sweep can be split into shards, stopped at any moment and resumed.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

const (
	// roundTime is how often the state is saved, and so about the most that kill -9 costs.
	roundTime = 500 * time.Millisecond
	// tasksPerJob keeps all goroutines busy to the end of a round.
	tasksPerJob = 128
)

// ErrHung ends a sweep, because a call of a built-in solver cannot be stopped.
var ErrHung = errors.New("the solver hangs, so the sweep stops here")

// A Sweep is the work of one shard.
type Sweep struct {
	Subject
	Shard    Shard
	Dir      string // where to keep the state, if anywhere
	Jobs     int
	AnyBuild bool // go on from the state of another build

	// Progress is called at the start, and after each round with an estimate of the time left.
	Progress func(state State, left time.Duration)
}

// Run sweeps the shard, or what is left of it. The state that it returns is
// valid even with an error.
func (s Sweep) Run(ctx context.Context) (State, error) {
	state := State{Solver: s.Solver.Name, Build: s.Build, Shard: s.Shard}
	if s.Dir != "" {
		lock, err := s.resume(&state)
		if err != nil {
			return state, err
		}
		defer lock.Close()
	}
	s.Progress(state, 0)
	table := game.True.Table(s.Jobs)
	started, resumedAt := time.Now(), state.Checked
	for taskSize := 1; !state.Done(); {
		began := time.Now()
		tally, err := s.round(ctx, table, s.Shard.first()+game.Input(state.Checked), s.Shard.Size()-state.Checked, taskSize)
		next := state
		next.add(tally)
		if err := s.save(ctx, next, err != nil || next.Done()); err != nil {
			return state, fmt.Errorf("%w; the work saved so far is intact, and the same command resumes it", err)
		}
		if state = next; err != nil {
			return state, err
		}
		perInput := float64(time.Since(started)) / float64(max(state.Checked-resumedAt, 1))
		s.Progress(state, time.Duration(perInput*float64(s.Shard.Size()-state.Checked)))
		perRound := float64(tally.Checked) * float64(roundTime) / float64(time.Since(began)+1)
		taskSize = max(1, int(perRound)/(s.Jobs*tasksPerJob))
	}
	return state, nil
}

// save allows for Windows, which cannot replace a file that a reader holds open.
// A save that is not the last is then left to the next, and the last one waits.
func (s Sweep) save(ctx context.Context, state State, last bool) error {
	if s.Dir == "" {
		return nil
	}
	const sharingViolation = syscall.Errno(32)
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(roundTime) {
		err := state.save(s.Dir)
		heldOpen := runtime.GOOS == "windows" && (errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation))
		switch {
		case heldOpen && !last:
			return nil
		case !heldOpen, ctx.Err() != nil, time.Now().After(giveUp):
			return err
		}
	}
}

// resume locks the shard and reads its state, if it has one.
func (s Sweep) resume(state *State) (*flock.Flock, error) {
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(s.Dir, s.Shard.fileName()+".lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("another process is sweeping shard %v in %s", s.Shard, s.Dir)
	}
	states, err := loadAll(s.Dir)
	if err == nil {
		err = sameSweep(s.Dir, states, *state, func(build string) bool { return s.AnyBuild || build == s.FirstBuild })
	}
	if err == nil {
		err = safefile.Writable(filepath.Join(s.Dir, s.Shard.fileName()))
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	state.OtherBuilds = slices.DeleteFunc(buildsOf(states), func(build string) bool { return build == s.Build })
	for _, saved := range states {
		if saved.Shard == s.Shard {
			if state.Tally = saved.Tally; saved.Done() {
				*state = saved // this build adds nothing
			}
		}
	}
	return lock, nil
}

// round checks inputs from first on for about roundTime, and tallies an
// unbroken stretch of them.
func (s Sweep) round(ctx context.Context, table game.Table, first game.Input, left, taskSize int) (Tally, error) {
	tasks := min((left+taskSize-1)/taskSize, 2*s.Jobs*tasksPerJob)
	tallies, errs := make([]Tally, tasks), make([]error, tasks)
	deadline := time.Now().Add(roundTime)
	started := parallel.While(tasks, s.Jobs, func(i int) bool {
		tallies[i], errs[i] = s.check(ctx, table, first+game.Input(i*taskSize), min(taskSize, left-i*taskSize))
		return errs[i] == nil && ctx.Err() == nil && time.Now().Before(deadline)
	})
	var total Tally
	for i := range started {
		if total.add(tallies[i]); errs[i] != nil {
			return total, errs[i]
		}
	}
	return total, ctx.Err()
}

// check tallies n inputs from first on, or those before an error.
func (s Sweep) check(ctx context.Context, table game.Table, first game.Input, n int) (t Tally, err error) {
	games, wants := make([][]int, n), make([]int, n)
	for i := range n {
		games[i], wants[i] = (first + game.Input(i)).Dice(), int(table[int(first)+i])
	}
	// A task is a few milliseconds or one run, so it is finished even after Ctrl-C, and no work is lost.
	results := s.Solver.RunAll(context.WithoutCancel(ctx), games, wants)
	for i := range results {
		r := &results[i]
		if errors.Is(r.Err, program.ErrNotRun) {
			return t, r.Err
		}
		if t.Checked++; r.Outcome != harness.Right {
			t.add(tallyOfFailure(r))
		}
		if r.Outcome == harness.TimedOut && s.Solver.Timeout >= 0 {
			return t, ErrHung
		}
	}
	return t, nil
}

func tallyOfFailure(r *harness.Result) Tally {
	t := Tally{Differ: 1, Simplest: &Difference{r.Dice, r.Want, strconv.Itoa(r.Answer)}}
	if r.Err == nil {
		return t
	}
	if t.Simplest.Got = r.Err.Error(); r.Outcome == harness.Panicked {
		t.Simplest.Got = "panic: " + t.Simplest.Got
	}
	if failure, ok := errors.AsType[*program.Failure](r.Err); !ok || failure.Verdict != program.WA {
		t.Unanswered = 1
	}
	return t
}

// Package sweep runs a solver on every ten-dice input and compares it with the
// table. A sweep can be split into shards, stopped at any moment and resumed.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

const (
	// roundTime is how often the state is saved, and so about the most that kill -9 costs.
	roundTime = 500 * time.Millisecond
	// tasksPerJob keeps all goroutines busy to the end of a round.
	tasksPerJob = 128
)

// A Sweep is the work of one shard.
type Sweep struct {
	Solver harness.Solver
	Build  string // identifies the solver's code; state from other code is refused
	Shard  Shard
	Dir    string // where to keep the state, if anywhere
	Jobs   int

	// Fatal picks out errors of Solve that say nothing of the solver. They end the sweep.
	Fatal    func(error) bool
	Progress func(State) // called at the start, and after each save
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
	s.Progress(state)
	table := game.True.Table(s.Jobs)
	for taskSize := 1; !state.Done(); {
		began := time.Now()
		tally, err := s.round(ctx, table, s.Shard.first()+game.Input(state.Checked), s.Shard.Size()-state.Checked, taskSize)
		next := state
		next.add(tally)
		if s.Dir != "" {
			if err := next.save(s.Dir); err != nil {
				return state, fmt.Errorf("%w; the work saved so far is intact, and the same command resumes it", err)
			}
		}
		state = next
		if s.Progress(state); err != nil {
			return state, err
		}
		perRound := float64(tally.Checked) * float64(roundTime) / float64(time.Since(began)+1)
		taskSize = max(1, int(perRound)/(s.Jobs*tasksPerJob))
	}
	return state, nil
}

// resume locks the shard and reads its state, if it has one.
func (s Sweep) resume(state *State) (*flock.Flock, error) {
	if err := os.MkdirAll(s.Dir, 0o755); err != nil {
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
	states, err := loadAll(s.Dir, *state)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	for _, saved := range states {
		if saved.Shard == s.Shard {
			*state = saved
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
		tallies[i], errs[i] = s.check(table, first+game.Input(i*taskSize), min(taskSize, left-i*taskSize))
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

func (s Sweep) check(table game.Table, first game.Input, n int) (t Tally, fatal error) {
	for in := first; t.Checked < n; in++ {
		got, err := s.solve(in.Dice())
		if err != nil && s.Fatal(err) {
			return t, err
		}
		t.Checked++
		if err == nil && got == int(table[in]) {
			continue
		}
		if t.Differ++; t.Simplest == nil {
			t.Simplest = &Difference{in.Dice(), int(table[in]), strconv.Itoa(got)}
			if err != nil {
				t.Simplest.Got = err.Error()
			}
		}
	}
	return t, nil
}

// solve goes round Solver.Run, whose goroutine and reference answer would cost
// several times what a fast solver does.
func (s Sweep) solve(dice []int) (answer int, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v", value)
		}
	}()
	return s.Solver.Solve(dice)
}

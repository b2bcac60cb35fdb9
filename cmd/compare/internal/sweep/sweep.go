// Package sweep adds state files to engine.Sweep, so that a sweep can be
// stopped at any moment, resumed, and merged with those of other shards.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// These errors end a sweep that has a verdict, before it has checked every input.
var (
	// ErrHung is needed because a call of a built-in solver cannot be stopped.
	ErrHung = errors.New("the solver hangs, so the sweep stops here")
	// ErrBroken is needed because each game that breaks a batch takes many runs to find.
	ErrBroken = errors.New("its batches break, so the sweep stops here")
	// ErrFailFast is that of Sweep.FailFast.
	ErrFailFast = errors.New("--fail-fast stops the sweep at its first failure")
)

// ErrSkipped says that a replay has left out a game.
var ErrSkipped = errors.New("the solver does not take")

// A Sweep is the work of one shard.
type Sweep struct {
	Solver engine.Solver
	Origin fresh.Origin   // of the solver; it needs a Command
	Batch  *program.Batch // if set, it gives the answers in place of Solver.Solve
	Build  Build
	// StderrOn, if set, returns what the solver said as it answered a game wrongly.
	StderrOn func(dice []int) string

	Shard    game.Shard
	Dir      string // where to keep the state, if anywhere
	Jobs     int
	AnyBuild bool // the user says that the state is about this program, whatever its build
	FailFast bool

	// FoundSaved is told of a shard in Dir that holds a failure, and Note what follows from that.
	FoundSaved func(State)
	Note       func(string)
	// Found, if set, is told of the first failure that this run sees, as soon as it has been traced.
	Found func(*Difference)
	// Progress is called at the start, and after each round with an estimate of the time left.
	Progress func(state State, left time.Duration)
}

// ParseShard reads "I/N".
func ParseShard(s string) (game.Shard, error) {
	index, count, _ := strings.Cut(s, "/")
	i, errI := strconv.Atoi(index)
	n, errN := strconv.Atoi(count)
	shard := game.Shard{Index: i, Count: n}
	if errI != nil || errN != nil || !shard.Valid() {
		return game.Shard{}, fmt.Errorf("%q is not a shard: give I/N, with I from 1 to N and N at most %s", s, text.Number(game.NumInputs))
	}
	return shard, nil
}

// Run sweeps the shard, or what is left of it. The state that it returns is
// valid even with an error.
func (s Sweep) Run(ctx context.Context) (State, error) {
	state := State{Solver: s.Solver.Name, Build: s.Build.Digest, BuildKnown: s.Build.Unknown == "", Shard: s.Shard, Batch: new(s.Batch != nil)}
	if s.Batch != nil {
		s.Origin.Run = s.playInBatch
	}
	if s.Dir != "" {
		lock, err := s.lock()
		if err != nil {
			return state, err
		}
		defer lock.Close()
		err = s.resume(ctx, &state)
		if errors.Is(err, errNotSaved) { // the sample's failure is shown all the same
			return state, err
		}
		if err != nil {
			return State{Solver: state.Solver, Shard: s.Shard}, err
		}
	}
	s.Progress(state, 0)
	if state.Done() || (s.FailFast && state.Failed()) {
		return state, nil
	}
	err := s.count(ctx, &state)
	if errors.Is(err, errNotSaved) {
		return state, err
	}
	return state, errors.Join(s.save(ctx, state, true), err)
}

// count runs the engine, and keeps the state up to date.
func (s Sweep) count(ctx context.Context, state *State) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	left := s.Shard.Size() - state.Checked
	sweep := engine.Sweep{Solver: s.Solver, Jobs: s.Jobs, Shard: s.Shard.Index, Shards: s.Shard.Count, Resume: state.Checked}
	if s.Batch != nil {
		ahead := startReadAhead(ctx, s.Batch, s.Shard.First()+game.Input(state.Checked), left, s.Jobs)
		defer ahead.discard()
		sweep.Solver.Solve, sweep.Jobs, sweep.Known = ahead.solve, 1, s.explainBreak
	}

	// What the solver does goes into pending, and into the state once the build is known to be the same.
	pending := state.Tally
	hangs, told := false, false
	sweep.Failed = func(f *engine.Failure) {
		s.addFailure(&pending, f)
		if _, overran := errors.AsType[*call.Overrun](f.Result.Err); overran {
			hangs = true
		}
		if !told && s.Found != nil && s.Build.checkUnchanged() == nil {
			told = true
			s.Found(s.differenceOf(f))
		}
		if s.FailFast {
			stop(ErrFailFast)
		}
	}
	sweep.Progress = func(checked int, left time.Duration) {
		pending.Checked = checked
		err := s.Build.checkUnchanged()
		if err == nil {
			state.Tally = pending
			err = s.save(ctx, *state, false)
		}
		if err != nil {
			stop(err)
			return
		}
		s.Progress(*state, left)
	}

	first, err := sweep.Count(ctx, s.Origin)
	if changed := s.Build.checkUnchanged(); changed != nil {
		return changed
	}
	state.Tally = pending
	if first != nil && state.Simplest == nil {
		state.Simplest = s.differenceOf(first)
	}
	if first == nil && err == nil && s.Batch == nil {
		state.setSlowest(sweep.Slowest(), left)
	}
	if incomplete, ok := errors.AsType[*call.Incomplete](err); ok {
		return incomplete.Cause
	}
	if hangs && !state.Done() {
		return ErrHung
	}
	return err
}

// Replay runs some games in order, and adds up their results.
func (s Sweep) Replay(ctx context.Context, games [][]int) (t Tally, err error) {
	results, err := s.runInOrder(ctx, games)
	for _, r := range results {
		if r.Outcome == engine.Skipped {
			err = cmp.Or(err, fmt.Errorf("%w a game of %s: %s", ErrSkipped, lang.Count("%d dice", len(r.Dice)), r.Err.Error()))
			continue
		}
		t.Checked++
		if r.Failed() {
			s.addFailure(&t, engine.Unexplained(r))
		}
	}
	return t, err
}

// runInOrder uses one process if the program reads batches. With an error, it returns the results so far.
func (s Sweep) runInOrder(ctx context.Context, games [][]int) ([]engine.Result, error) {
	solver := s.Solver
	if s.Batch != nil {
		replies, err := repliesOf(ctx, s.Batch, games)
		if err != nil {
			return nil, err
		}
		games = games[:len(replies)]
		solver.Solve = func([]int) (int, error) {
			next := replies[0]
			replies = replies[1:]
			return next.Answer, next.Err
		}
	}
	results := solver.RunAll(ctx, games, nil)
	for i, r := range results {
		if errors.Is(r.Err, call.ErrNotRun) {
			return results[:i], r.Err
		}
	}
	return results, ctx.Err()
}

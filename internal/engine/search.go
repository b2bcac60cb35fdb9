package engine

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/run/history"
)

// mostRemembered keeps a long search of a fast solver from filling the memory.
const mostRemembered = 2000

// mostJobs is more than any machine gains from.
const mostJobs = 1024

// A Search finds a game that a solver fails, and then explains the failure. Once
// a call has overrun Timeout, it starts no other.
type Search struct {
	Solver           Solver
	Jobs             int
	Shrink, Diagnose bool

	thorough bool // a failure is rerun many times, even if it is neither shrunk nor diagnosed
	cheap    bool // the solver is a function, which can be given the whole suite for a diagnosis
	shortest int  // no game is shrunk to fewer dice

	hung       atomic.Pointer[Result] // the call that overran, if one has
	passed     *history.History       // the games that Find has run, and that were right
	seen       []diagnose.Observation // the answers to ten-dice games
	unanswered bool                   // a ten-dice game got no answer
}

// A Sighting is a failure as it was first seen.
type Sighting struct {
	Result Result
	Past   history.Past // the solver's calls before it
	Jobs   int          // how many calls may have run at once
}

// Find runs games in order until one fails or ctx is done. It returns their
// results, of which only the last can be a failure. While an earlier call still
// hangs it runs nothing, and returns that call's time-out.
func (s *Search) Find(ctx context.Context, games [][]int) []Result {
	if s.passed == nil {
		s.passed = new(history.History)
	}
	results := s.untilFailure(ctx, games)
	for _, dice := range answeredRightly(results) {
		s.passed.Add(dice)
	}
	return results
}

// SightingOf returns a failure that Find has found, with the games that it ran before.
func (s *Search) SightingOf(failed Result) Sighting {
	seen := Sighting{Result: failed, Jobs: s.Jobs}
	if s.passed != nil {
		seen.Past = s.passed.Past()
	}
	return seen
}

func (s *Search) untilFailure(ctx context.Context, games [][]int) []Result {
	if hung := s.hung.Load(); hung != nil {
		return []Result{*hung}
	}
	results := s.runWhile(ctx, games, func(r Result) bool { return !r.Failed() })
	if i := slices.IndexFunc(results, Result.Failed); i >= 0 {
		return results[:i+1]
	}
	return results
}

func answeredRightly(results []Result) (games [][]int) {
	for _, r := range results {
		if r.Outcome == Right {
			games = append(games, r.Dice)
		}
	}
	return games
}

// firstFailure returns neither a failure nor an error only if every game was run.
func (s *Search) firstFailure(ctx context.Context, games [][]int) (*Sighting, error) {
	return firstSighting(ctx, s.untilFailure(ctx, games))
}

// firstFailureInOneBatch is firstFailure for a new search with one job. It spares
// each call a goroutine of its own, which costs more than a fast solver does.
func (s *Search) firstFailureInOneBatch(ctx context.Context, games [][]int) (*Sighting, error) {
	results := s.Solver.runUntilWrong(ctx, games)
	for _, r := range results {
		s.noteHang(r)
		s.remember(r)
	}
	return firstSighting(ctx, results)
}

func firstSighting(ctx context.Context, results []Result) (*Sighting, error) {
	if i := slices.IndexFunc(results, Result.Failed); i >= 0 {
		return &Sighting{Result: results[i], Past: history.Of(answeredRightly(results[:i]))}, nil
	}
	return nil, context.Cause(ctx)
}

// runWhile runs games, up to Jobs at once, until more says no. It returns the
// result of every call that was made.
func (s *Search) runWhile(ctx context.Context, games [][]int, more func(Result) bool) []Result {
	results := make([]Result, len(games))
	parallel.While(len(games), jobsWithin(s.Jobs), func(i int) bool {
		if ctx.Err() != nil || s.hung.Load() != nil {
			return false
		}
		results[i] = s.Solver.Run(games[i])
		s.noteHang(results[i])
		return more(results[i])
	})
	results = slices.DeleteFunc(results, func(r Result) bool { return r.Outcome == "" })
	for _, r := range results {
		s.remember(r)
	}
	return results
}

// run makes one call. It reports false if that could not be done whole.
func (s *Search) run(ctx context.Context, dice []int) (Result, bool) {
	results := s.runWhile(ctx, [][]int{dice}, Result.Failed)
	if len(results) == 0 || ctx.Err() != nil || results[0].notRun() {
		return Result{}, false
	}
	return results[0], true
}

func (s *Search) noteHang(r Result) {
	if r.stillRunning() {
		s.hung.CompareAndSwap(nil, &r)
	}
}

// remember keeps what diagnosis needs to know of a result.
func (s *Search) remember(r Result) {
	if len(r.Dice) != game.InputDice || r.Outcome == Skipped {
		return
	}
	if r.Err != nil {
		s.unanswered = true
		return
	}
	if r.Outcome == Wrong || len(s.seen) < mostRemembered {
		s.seen = append(s.seen, diagnose.Observation{Dice: r.Dice, Got: r.Answer})
	}
}

func jobsWithin(asked int) int { return min(max(asked, 1), mostJobs) }

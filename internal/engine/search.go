package engine

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// mostRemembered keeps a long search of a fast solver from filling the memory.
const mostRemembered = 2000

// A Search finds a game that a solver fails, and then explains the failure.
// [Check] and [TestSolver] are short uses of it.
//
// It remembers the solver's answers, so its methods must not be called
// concurrently. Once a call has overrun Timeout, it starts no other.
type Search struct {
	Solver   Solver
	Jobs     int  // how many calls may run at once; if zero, one call, and any number of goroutines to diagnose
	Shrink   bool // Explain looks for a simpler game that fails the same way
	Diagnose bool // Explain looks for the misread rules behind a wrong answer

	thorough bool // a failure is rerun many times, even if it is neither shrunk nor diagnosed
	cheap    bool // the solver is a function, which can be given the whole suite for a diagnosis

	hung       atomic.Pointer[Result] // the call that overran, if one has
	found      [][]int                // the latest games that Find has run
	seen       []diagnose.Observation // the answers to ten-dice games
	unanswered bool                   // a ten-dice game got no answer
}

// Find runs games in order until one fails or ctx is done. It returns their
// results, of which only the last can be a failure. While an earlier call still
// hangs it runs nothing, and returns that call's time-out.
func (s *Search) Find(ctx context.Context, games [][]int) []Result {
	if hung := s.hung.Load(); hung != nil {
		return []Result{*hung}
	}
	results := s.runWhile(ctx, games, func(r Result) bool { return !r.Failed() })
	if i := slices.IndexFunc(results, Result.Failed); i >= 0 {
		results = results[:i+1]
	}
	for _, r := range results {
		if r.Outcome != Skipped {
			s.found = append(s.found, r.Dice)
		}
	}
	s.found = latest(s.found, fresh.MostEarlier)
	return results
}

func latest(games [][]int, n int) [][]int { return games[max(len(games)-n, 0):] }

// firstFailure is Find for a caller that needs only the failure.
func (s *Search) firstFailure(ctx context.Context, games [][]int) (Result, bool) {
	results := s.Find(ctx, games)
	if len(results) == 0 {
		return Result{}, false
	}
	last := results[len(results)-1]
	return last, last.Failed()
}

// runWhile runs games, up to Jobs at once, until more says no. It returns the
// result of every call that was made.
func (s *Search) runWhile(ctx context.Context, games [][]int, more func(Result) bool) []Result {
	results := make([]Result, len(games))
	parallel.While(len(games), max(s.Jobs, 1), func(i int) bool {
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

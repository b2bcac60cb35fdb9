package engine

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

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
// a call has overrun Timeout, or has called t.Fatal, it starts no other.
type Search struct {
	Solver           Solver
	Jobs             int
	Shrink, Diagnose bool
	Deadline         time.Time // of go test, or zero; Explain ends before it

	thorough bool // a failure is rerun many times, even if it is neither shrunk nor diagnosed
	cheap    bool // the solver is a function, which can be given the whole suite for a diagnosis

	halted     atomic.Pointer[Result] // the call after which no other may start, if there is one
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
// results, of which only the last can be a failure. Once a call has halted
// the search it runs nothing, and returns that call's failure.
func (s *Search) Find(ctx context.Context, games [][]int) (results []Result) {
	if halted := s.halted.Load(); halted != nil {
		return []Result{*halted}
	}
	if s.Jobs > 1 {
		results = s.runWhile(ctx, games, func(r Result) bool { return !r.Failed() })
	} else {
		// One batch spares each call a goroutine of its own, which costs more than a fast solver does.
		results = s.Solver.runUntilWrong(ctx, games)
		s.remember(results)
	}
	for i, r := range results {
		if r.Failed() {
			s.noteHalt(r)
			return results[:i+1]
		}
		if r.Outcome == Right {
			s.history().Add(r.Dice)
		}
	}
	return results
}

// FirstFailure is Find for a caller that needs only the failure. It returns
// neither a failure nor an error only if every game was run.
func (s *Search) FirstFailure(ctx context.Context, games [][]int) (*Sighting, error) {
	results := s.Find(ctx, games)
	if last := len(results) - 1; last >= 0 && results[last].Failed() {
		return new(s.SightingOf(results[last])), nil
	}
	return nil, context.Cause(ctx)
}

// SightingOf returns a failure that Find has found, with the games that it ran before.
func (s *Search) SightingOf(failed Result) Sighting {
	return Sighting{Result: failed, Past: s.history().Past(), Jobs: s.Jobs}
}

// Passed returns how many games Find has seen answered rightly.
func (s *Search) Passed() int { return s.history().Calls() }

// WronglyAnswered returns the ten-dice games that have got a wrong number so far.
func (s *Search) WronglyAnswered() (games [][]int) {
	for _, o := range s.seen {
		if o.Got != game.True.Answer(o.Dice) {
			games = append(games, o.Dice)
		}
	}
	return games
}

func (s *Search) history() *history.History {
	if s.passed == nil {
		s.passed = new(history.History)
	}
	return s.passed
}

// runWhile runs games, up to Jobs at once, until more says no. It returns the
// result of every call that was made.
func (s *Search) runWhile(ctx context.Context, games [][]int, more func(Result) bool) []Result {
	results := make([]Result, len(games))
	parallel.While(len(games), jobsWithin(s.Jobs), func(i int) bool {
		if ctx.Err() != nil || s.halted.Load() != nil {
			return false
		}
		results[i] = s.Solver.Run(games[i])
		s.noteHalt(results[i])
		return more(results[i])
	})
	results = slices.DeleteFunc(results, func(r Result) bool { return r.Outcome == "" })
	s.remember(results)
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

func (s *Search) noteHalt(r Result) {
	if r.haltsTheSearch() {
		s.halted.CompareAndSwap(nil, &r)
	}
}

// remember keeps what diagnosis needs to know of some results.
func (s *Search) remember(results []Result) {
	for _, r := range results {
		switch {
		case len(r.Dice) != game.InputDice || r.Outcome == Skipped:
		case r.Err != nil:
			s.unanswered = true
		case r.Outcome == Wrong || len(s.seen) < mostRemembered:
			s.seen = append(s.seen, diagnose.Observation{Dice: r.Dice, Got: r.Answer})
		}
	}
}

func jobsWithin(asked int) int { return min(max(asked, 1), mostJobs) }

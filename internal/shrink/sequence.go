package shrink

import (
	"context"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
)

// Periods are the numbers of calls after which a counter of 8 or 16 bits comes round.
var Periods = []int{1 << 8, 1 << 16}

// Sequence returns games that fail, as the games given do, and that are as short
// to write as it can make them.
//
// Some failures need a particular game, and others only a number of calls. So a
// stretch that cannot be dropped is replaced by as many copies of a filler, and
// each streak is then made as short as it can be. For a counter that comes round
// after 256 calls, thousands of games become one that matters and a streak of 255.
//
// The first filler is tried only for the whole, and the others for any part.
// It tries nothing more once ctx is done.
func Sequence(ctx context.Context, games, fillers [][]int, fails func(games [][]int) bool) [][]int {
	if len(games) <= 1 {
		return games
	}
	s := &sequence{ctx: ctx, games: games, fails: fails}
	// Most often the last game is all that matters.
	if s.try(0, len(games)-1, nil) {
		return s.games
	}
	if !s.try(0, len(games), repeat(fillers[0], len(games))) && !s.tryPeriods(fillers[1:]) {
		for _, filler := range fillers[1:] {
			s.triesLeft = triesPerFiller
			s.simplify(0, len(s.games), filler)
			if len(game.StreaksOf(s.games)) <= fewStreaks {
				break
			}
		}
	}
	s.shortenStreaks()
	return s.games
}

// fewStreaks is few enough that another filler is not worth its runs.
const fewStreaks = 6

// triesPerFiller ends the work with a filler that hides the failure, and so fits no stretch.
const triesPerFiller = 100

// A sequence holds the simplest games that are known to fail.
type sequence struct {
	ctx   context.Context
	games [][]int
	fails func(games [][]int) bool

	triesLeft int // with the current filler
}

func repeat(dice []int, times int) [][]int { return slices.Repeat([][]int{dice}, times) }

// try replaces games[from:to], if what results still fails.
func (s *sequence) try(from, to int, with [][]int) bool {
	if s.ctx.Err() != nil {
		return false
	}
	candidate := slices.Concat(s.games[:from], with, s.games[to:])
	if len(candidate) == 0 || !s.fails(candidate) {
		return false
	}
	s.games = candidate
	return true
}

// tryPeriods keeps only the game that came a counter's period ago, and fills the time since.
func (s *sequence) tryPeriods(fillers [][]int) bool {
	n := len(s.games)
	for _, period := range Periods {
		// A counter may skip zero.
		for _, distance := range []int{period, period - 1} {
			for _, filler := range fillers {
				if distance <= n && s.try(0, n, slices.Insert(repeat(filler, distance-1), 0, s.games[n-distance])) {
					return true
				}
			}
		}
	}
	return false
}

// simplify drops a stretch, or fills it, or else does the same to each of its halves.
func (s *sequence) simplify(from, to int, filler []int) {
	s.triesLeft--
	if s.ctx.Err() != nil || s.triesLeft < 0 || s.try(from, to, nil) {
		return
	}
	isStreak := len(game.StreaksOf(s.games[from:to])) == 1
	if isStreak && (to-from > 1 || slices.Equal(s.games[from], filler)) {
		return
	}
	if s.try(from, to, repeat(filler, to-from)) || to-from == 1 {
		return
	}
	// The later half goes first, since dropping it does not move the earlier.
	middle := (from + to) / 2
	s.simplify(middle, to, filler)
	s.simplify(from, middle, filler)
}

func (s *sequence) shortenStreaks() {
	end := len(s.games)
	for _, streak := range slices.Backward(game.StreaksOf(s.games)) {
		from := end - streak.Times
		s.shorten(from, streak)
		end = from
	}
}

// shorten cuts down the streak that begins at from.
func (s *sequence) shorten(from int, streak game.Streak) {
	cutTo := func(times int) bool {
		if times >= streak.Times || !s.try(from+times, from+streak.Times, nil) {
			return false
		}
		streak.Times = times
		return true
	}
	if cutTo(0) || cutTo(1) {
		return
	}
	// Whole turns of a counter change nothing.
	for _, period := range Periods {
		cutTo(streak.Times % period)
	}
	// If one call fewer is too few, the number must be exact, and a search would find nothing.
	if !cutTo(streak.Times - 1) {
		return
	}
	for tooFew := 1; tooFew+1 < streak.Times; {
		middle := (tooFew + streak.Times) / 2
		if !cutTo(middle) {
			tooFew = middle
		}
	}
}

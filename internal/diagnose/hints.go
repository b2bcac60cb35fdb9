package diagnose

import (
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
)

// HintsFrom summarises the outputs seen.
func HintsFrom(seen []Observation) *Hints {
	// One input needs dozens of moves, and a few outputs can be alike by chance.
	const fewest = 5
	h := &Hints{Constant: len(seen) > fewest && constant(seen)}
	wrong, right := split(seen, game.True)
	for _, o := range wrong {
		if o.Got > game.True.Answer(o.Dice) {
			h.High++
		} else {
			h.Low++
		}
	}
	if h.High == 0 && h.Low >= fewest { // a refused move cannot raise an answer
		h.Moves = suspectMoves(wrong, right)
	}
	if h.High == 0 && h.Low > 0 && !h.Constant {
		fitsNoPlay := func(o Observation) bool { return !game.True.SomePlayScores(o.Dice, o.Got) }
		h.Lost = !slices.ContainsFunc(wrong, fitsNoPlay)
	}
	return h
}

// HintsOfOne is for a wrong answer of which nothing else is known.
func HintsOfOne(got, want int) *Hints {
	if got > want {
		return &Hints{High: 1}
	}
	return &Hints{Low: 1}
}

// Allow reports whether the hints hold of one more wrong answer, to any game.
func (h *Hints) Allow(dice []int, answer int) bool {
	switch {
	case h.Constant:
		return true
	case answer > game.True.Answer(dice):
		return h.High > 0
	case h.Lost:
		return game.True.SomePlayScores(dice, answer)
	}
	return h.Low > 0
}

// About makes the hints speak of the game that is shown with them.
func (h *Hints) About(dice []int) {
	if h.Lost {
		h.best = game.True.BestPlay(dice)
	}
}

// suspectMoves returns the moves that every wrong output needs, and no right one.
func suspectMoves(wrong, right []Observation) []game.MoveInContext {
	moves := game.Needs(wrong[0].input())
	for _, o := range wrong {
		needs := game.Needs(o.input())
		moves = slices.DeleteFunc(moves, func(m game.MoveInContext) bool { return !slices.Contains(needs, m) })
	}
	for _, o := range right {
		needs := game.Needs(o.input())
		moves = slices.DeleteFunc(moves, func(m game.MoveInContext) bool { return slices.Contains(needs, m) })
	}
	// A move that is suspect alone says more than the same move in its contexts.
	return slices.DeleteFunc(slices.Clone(moves), func(m game.MoveInContext) bool {
		alone := game.MoveInContext{From: m.From, Die: m.Die, Other: game.Nowhere}
		return !m.Plain() && slices.Contains(moves, alone)
	})
}

// guess tries the closest explanation on fresh inputs. It returns nil unless
// that predicts most of them, and far more than the true rules do.
func (q *inquiry) guess(closest model) *Guess {
	const freshRuns, lead = 24, 8
	if len(closest.faults) == 0 || q.runsLeft < freshRuns {
		return nil
	}
	fresh := q.run(q.randomInputs(freshRuns))
	_, predicted := split(fresh, closest.game)
	_, right := split(fresh, game.True)
	predictsMost := 3*len(predicted) >= 2*freshRuns
	beatsTheTruth := len(predicted) >= len(right)+lead
	if len(fresh) < freshRuns || !predictsMost || !beatsTheTruth {
		return nil
	}
	// A fault that adds nothing on fresh outputs was fitted to noise.
	for _, f := range closest.faults {
		fewer := newModel(closest.without(f))
		if _, still := split(fresh, fewer.game); len(still) >= len(predicted) {
			closest, predicted = fewer, still
		}
	}
	return &Guess{closest.faults, len(fresh), len(predicted), len(right)}
}

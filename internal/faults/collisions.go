package faults

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

var (
	routesMeet    = lang.Say("Inner 25, inner 30, inner 35 and 40 are each one square, however a piece came there: look at how pieces on different routes are compared.")
	twins         = lang.Say("16, 22, 24, 26, 28 and 30 each stand on two different squares: compare squares, not their scores.")
	testEveryMove = oneToASquare(lang.Say("look for a path through the code that skips the test."))
)

func oneToASquare(advice lang.Phrase) lang.Phrase {
	return lang.Say("A move may not end on a square that holds a piece, start and finish aside: %v", advice)
}

func standAtOnce(a, b game.Square) lang.Phrase {
	return lang.Say("Pieces may stand on %v and %v at once: look for an index or a key that the two share.", a, b)
}

// missedCollisions lets pieces share one square, always or between two routes.
func missedCollisions() (all []*Fault) {
	for place := range scoringPlaces.All() {
		all = append(all, &Fault{
			ID:    slug(fmt.Sprintf("no collision on %v", place)),
			AsIf:  lang.Say("square %v held any number of pieces", place),
			Rule:  oneToASquare(lang.Say("look for a special case that covers %v.", place)),
			apply: func(r *game.Rules) { neverBlock(r, place) },
		})
		eachPair(place.Copies(), func(a, b game.Square) {
			all = append(all, &Fault{
				ID:   slug(fmt.Sprintf("apart %s and %s", a.FullString(), b.FullString())),
				AsIf: lang.Say("%v and %v were different squares", a.FullName(), b.FullName()), Rule: routesMeet,
				apply: func(r *game.Rules) { separate(r, a, b) },
			})
		})
	}
	return inFamily(MissedCollision, all)
}

// falseCollisions makes any two squares block each other.
func falseCollisions() (all []*Fault) {
	blue30, inner30 := game.At("30"), game.At("inner 30")
	eachPair(scoringPlaces, func(a, b game.Square) {
		if a == blue30 && b == inner30 {
			return
		}
		all = append(all, &Fault{
			ID:   slug(fmt.Sprintf("collide %v and %v", a, b)),
			AsIf: lang.Say("squares %v and %v blocked each other", a, b), Rule: standAtOnce(a, b),
			apply: func(r *game.Rules) { collide(r, a, b) },
		})
	})
	return inFamily(FalseCollision, all)
}

// uncheckedMoves lets each move land on each piece that should block it.
func uncheckedMoves() (all []*Fault) {
	for from := range game.Beyond {
		for die := 1; die <= game.MaxDie; die++ {
			for other := range (game.True.Destination(from, die).Copies() &^ game.Finish.Set()).All() {
				move := game.MoveInContext{From: from, Die: uint8(die), Other: other}
				all = append(all, &Fault{
					ID:   slug(fmt.Sprintf("unchecked %s by %d onto %s", from.FullString(), die, other.FullString())),
					AsIf: lang.Say("a %d from %v could land on a piece on %v", die, from.FullName(), other.FullName()), Rule: testEveryMove,
					apply: func(r *game.Rules) { r.RememberRoutes, r.Unchecked = true, append(r.Unchecked, move) },
				})
			}
		}
	}
	return inFamily(UncheckedMove, all)
}

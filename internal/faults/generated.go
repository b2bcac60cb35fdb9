package faults

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/game"
)

// The generated families leave out the few members that have a name.

var unfinishedPlaces = game.Places() &^ game.Finish.Set()

// jumps makes each entry of a jump table wrong in every way.
func jumps() (all []*Fault) {
	next := game.TrueRules().Next
	for from := range unfinishedPlaces.All() {
		short := from
		for die := 1; die <= game.MaxDie; die++ {
			right := game.True.Destination(from, die)
			rule := fmt.Sprintf("A %d from %v ends on %v: look at that entry of the jump table.", die, from, right)
			for to := range (game.Places() &^ right.Set()).All() {
				family := WrongJump
				if to == short || to == next[right].Place() {
					family = JumpOffByOne
				}
				all = append(all, &Fault{
					ID:     slug(fmt.Sprintf("jump %v by %d to %v", from, die, to)),
					Family: family,
					AsIf:   fmt.Sprintf("a %d from %v ended on %v", die, from, to),
					Rule:   rule,
					apply:  func(r *game.Rules) { jump(r, from, die, to) },
				})
			}
			short = right
		}
	}
	return all
}

// arrows points each arrow at every wrong square.
func arrows() (all []*Fault) {
	rules := game.TrueRules()
	add := func(kind string, from, right, to game.Square, apply func(*game.Rules)) {
		all = append(all, &Fault{
			ID:     slug(fmt.Sprintf("%s %v to %v", kind, from, to)),
			Family: WrongArrow,
			AsIf:   fmt.Sprintf("the %s from %v led to %v", kind, from, to),
			Rule:   fmt.Sprintf("The %s from %v leads to %v: look at how the board is linked there.", kind, from, right),
			apply:  apply,
		})
	}
	for from := range unfinishedPlaces.All() {
		next, shortcut := rules.Next[from].Place(), rules.Shortcut[from]
		for to := range (game.Places() &^ next.Set()).All() {
			add("arrow", from, next, to, func(r *game.Rules) { pointArrow(r, from, to) })
			if shortcut != game.Nowhere && to != shortcut {
				add("blue arrow", from, shortcut, to, func(r *game.Rules) { r.Shortcut[from] = to.Via(shortcut.Route()) })
			}
		}
	}
	return all
}

// scoreSlips makes each score off by one, and swaps those of neighbours.
func scoreSlips() (all []*Fault) {
	rules := game.TrueRules()
	for place := range (scoringPlaces | game.Finish.Set()).All() {
		for _, slip := range []int{-1, 1} {
			if wrong := place.Number() + slip; wrong >= 0 {
				all = append(all, &Fault{
					ID:     slug(fmt.Sprintf("score %v as %d", place, wrong)),
					Family: ScoreSlip,
					AsIf:   fmt.Sprintf("%v scored %d", place, wrong),
					Rule:   fmt.Sprintf("A move to %v scores %d: look at the table of scores.", place, place.Number()),
					apply:  func(r *game.Rules) { addScore(r, place, slip) },
				})
			}
		}
		for _, next := range []game.Square{rules.Next[place].Place(), rules.Shortcut[place]} {
			if scoringPlaces.Has(next) {
				all = append(all, &Fault{
					ID:     slug(fmt.Sprintf("swap scores %v and %v", place, next)),
					Family: ScoreSlip,
					AsIf:   fmt.Sprintf("%v and %v had each other's scores", place, next),
					Rule:   fmt.Sprintf("A piece passes %v before %v: look at the order of the table of scores.", place, next),
					apply: func(r *game.Rules) {
						addScore(r, place, next.Number()-place.Number())
						addScore(r, next, place.Number()-next.Number())
					},
				})
			}
		}
	}
	return all
}

// missedCollisions lets pieces share one square, always or between two routes.
func missedCollisions() (all []*Fault) {
	for place := range scoringPlaces.All() {
		all = append(all, &Fault{
			ID:     slug(fmt.Sprintf("no collision on %v", place)),
			Family: MissedCollision,
			AsIf:   fmt.Sprintf("%v held any number of pieces", place),
			Rule:   fmt.Sprintf(oneToASquare+"look for a special case that covers %v.", place),
			apply:  func(r *game.Rules) { neverBlock(r, place) },
		})
		eachPair(place.Copies(), func(a, b game.Square) {
			all = append(all, &Fault{
				ID:     slug(fmt.Sprintf("apart %s and %s", a.FullName(), b.FullName())),
				Family: MissedCollision,
				AsIf:   fmt.Sprintf("%s and %s were different squares", a.FullName(), b.FullName()),
				Rule:   routesMeet,
				apply:  func(r *game.Rules) { separate(r, a, b) },
			})
		})
	}
	return all
}

// falseCollisions makes any two squares block each other.
func falseCollisions() (all []*Fault) {
	blue30, inner30 := game.At("30"), game.At("inner 30")
	eachPair(scoringPlaces, func(a, b game.Square) {
		if a == blue30 && b == inner30 {
			return
		}
		all = append(all, &Fault{
			ID:     slug(fmt.Sprintf("collide %v and %v", a, b)),
			Family: FalseCollision,
			AsIf:   fmt.Sprintf("%v and %v blocked each other", a, b),
			Rule:   fmt.Sprintf("Pieces may stand on %v and %v at once: look for an index or a key that the two share.", a, b),
			apply:  func(r *game.Rules) { collide(r, a, b) },
		})
	})
	return all
}

// uncheckedMoves lets each move land on each piece that should block it.
func uncheckedMoves() (all []*Fault) {
	for from := range game.Finish {
		for die := 1; die <= game.MaxDie; die++ {
			to := game.True.Destination(from, die)
			if to == game.Finish {
				continue
			}
			for other := range to.Copies().All() {
				move := game.Context{From: from, Die: uint8(die), Other: other}
				all = append(all, &Fault{
					ID:     slug(fmt.Sprintf("unchecked %s by %d onto %s", from.FullName(), die, other.FullName())),
					Family: UncheckedMove,
					AsIf:   fmt.Sprintf("a %d from %s could land on a piece on %s", die, from.FullName(), other.FullName()),
					Rule:   oneToASquare + "look for a path through the code that skips the test.",
					apply: func(r *game.Rules) {
						r.RememberRoutes = true
						r.Unchecked = append(r.Unchecked, move)
					},
				})
			}
		}
	}
	return all
}

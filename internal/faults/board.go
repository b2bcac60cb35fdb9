package faults

import (
	"fmt"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// The generated families leave out the few members that have a name.

// jumps makes each entry of a jump table wrong in every way.
func jumps() (all []*Fault) {
	next := game.TrueRules().Next
	for from := range unfinishedPlaces.All() {
		short := from
		for die := 1; die <= game.MaxDie; die++ {
			right, entry := game.True.Destination(from, die), jumpEntry(from, die)
			rule := lang.Say("A %d from %v ends on %v: look at that entry of the jump table.", die, from, right)
			for to := range (game.Places() &^ right.Set()).All() {
				family := WrongJump
				if to == short || to == next[right].Place() {
					family = JumpOffByOne
				}
				all = append(all, &Fault{
					ID: slug(entry + " to " + to.String()), Family: family, Entry: entry,
					AsIf: lang.Say("a %d from %v ended on %v", die, from, to), Rule: rule,
					apply: func(r *game.Rules) { jump(r, from, die, to) },
				})
			}
			short = right
		}
	}
	return all
}

func jumpEntry(from game.Square, die int) string { return fmt.Sprintf("jump %v by %d", from, die) }

// arrows points each arrow at every wrong square.
func arrows() (all []*Fault) {
	rules := game.TrueRules()
	for from := range unfinishedPlaces.All() {
		next, shortcut := rules.Next[from].Place(), rules.Shortcut[from]
		for to := range (game.Places() &^ next.Set()).All() {
			all = append(all, wrongArrow("arrow "+from.String(), lang.Say("arrow from %v", from), next, to, func(r *game.Rules) { pointArrow(r, from, to) }))
			if shortcut != game.Nowhere && to != shortcut {
				all = append(all, wrongArrow("blue arrow "+from.String(), lang.Say("blue arrow from %v", from), shortcut, to,
					func(r *game.Rules) { r.Shortcut[from] = to.Via(shortcut.Route()) }))
			}
		}
	}
	return inFamily(WrongArrow, all)
}

func wrongArrow(entry string, arrow lang.Phrase, right, to game.Square, apply func(*game.Rules)) *Fault {
	return &Fault{
		ID: slug(entry + " to " + to.String()), Entry: entry, apply: apply,
		AsIf: lang.Say("the %v led to %v", arrow, to),
		Rule: lang.Say("The %v leads to %v: look at how the board is linked there.", arrow, right),
	}
}

// roads ends one route early or runs it into another, where routes share a
// place, and makes a shortcut leave the rim from the wrong square.
func roads() (all []*Fault) {
	rules := game.TrueRules()
	for from := range sharedSquares.All() {
		next := rules.Next[from].Place()
		for to := range (game.Places() &^ next.Set()).All() {
			all = append(all, wrongArrow("arrow "+from.FullString(), lang.Say("arrow from %v", from.FullName()), next, to, func(r *game.Rules) {
				r.RememberRoutes, r.Next[from] = true, to.Via(from.Route())
			}))
		}
	}
	for _, blue := range bluePlaces {
		for _, wrong := range []game.Square{blue - 1, blue + 1} {
			all = append(all, &Fault{
				ID:   fmt.Sprintf("shortcut-%v-begins-at-%v", blue, wrong),
				AsIf: lang.Say("the shortcut of blue %v began at %v", blue, wrong), Rule: takeShortcut,
				apply: func(r *game.Rules) { r.Shortcut[blue], r.Shortcut[wrong] = game.Nowhere, rules.Shortcut[blue] },
			})
		}
	}
	return inFamily(WrongRoad, all)
}

// refusedMoves keeps a piece from leaving one square, with any die or with one.
func refusedMoves() (all []*Fault) {
	stuck := func(id string, name lang.Phrase, squares game.Set, routed bool) {
		all = append(all, &Fault{
			ID:   slug("stuck on " + id),
			AsIf: lang.Say("a piece on %v could not move", name),
			Rule: lang.Say("A piece on %v has not finished: look at the test for a finished piece, and at the length of that road.", name),
			apply: func(r *game.Rules) {
				r.RememberRoutes = r.RememberRoutes || routed
				immobilize(r, squares)
			},
		})
	}
	for place := range (scoringPlaces &^ forty.Set()).All() {
		stuck(place.String(), place.Name(), place.Copies(), false)
	}
	for s := range sharedSquares.All() {
		stuck(s.FullString(), s.FullName(), s.Set(), true)
	}
	for from := range unfinishedPlaces.All() {
		for die := 1; die <= game.MaxDie; die++ {
			all = append(all, &Fault{
				ID: slug(fmt.Sprintf("refused %v by %d", from, die)), Entry: jumpEntry(from, die),
				AsIf:  lang.Say("a %d could not be played from %v", die, from),
				Rule:  lang.Say("A %d from %v ends on %v: look for a test that rejects it, such as a piece that blocks itself.", die, from, game.True.Destination(from, die)),
				apply: func(r *game.Rules) { jump(r, from, die, game.Nowhere) },
			})
		}
	}
	return inFamily(RefusedMove, all)
}

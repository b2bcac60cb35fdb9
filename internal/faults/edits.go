package faults

import "github.com/yutdiff/yutdiff/internal/game"

// An edit that takes a place changes every route's copy of it.

var (
	// sharedPlaces are those with more than one way in.
	sharedPlaces = []game.Square{game.At("inner 25"), game.At("inner 30"), game.At("inner 35"), game.At("40")}
	bluePlaces   = []game.Square{game.At("10"), game.At("20"), game.At("30")}
	forty        = game.At("40")
	// sharedSquares holds every route's copy of the shared places.
	sharedSquares    = sharedPlaces[0].Copies() | sharedPlaces[1].Copies() | sharedPlaces[2].Copies() | forty.Copies()
	unfinishedPlaces = game.Places() &^ game.Finish.Set()
	// scoringPlaces hold one piece at most.
	scoringPlaces = game.Places() &^ (game.Start.Set() | game.Finish.Set())
)

func collide(r *game.Rules, a, b game.Square) {
	for s := range a.Copies().All() {
		r.Blockers[s] |= b.Copies()
	}
	for s := range b.Copies().All() {
		r.Blockers[s] |= a.Copies()
	}
}

// collideCopies is collide for two squares, and not for the other copies of their places.
func collideCopies(r *game.Rules, a, b game.Square) {
	r.RememberRoutes = true
	r.Blockers[a] |= b.Set()
	r.Blockers[b] |= a.Set()
}

func collideByNumber(r *game.Rules, except int) {
	eachPair(scoringPlaces, func(a, b game.Square) {
		if a.Number() == b.Number() && a.Number() != except {
			collide(r, a, b)
		}
	})
}

func immobilize(r *game.Rules, squares game.Set) {
	for from := range squares.All() {
		for die := 1; die <= game.MaxDie; die++ {
			r.Jumps = append(r.Jumps, game.Jump{From: from, Die: die, To: game.Nowhere})
		}
	}
}

// uncheck lets every move from the squares land on any piece.
func uncheck(r *game.Rules, squares game.Set) {
	for from := range squares.All() {
		for die := uint8(1); die <= game.MaxDie; die++ {
			r.Unchecked = append(r.Unchecked, game.MoveInContext{From: from, Die: die, Other: game.Nowhere})
		}
	}
}

func neverBlock(r *game.Rules, places ...game.Square) {
	for _, place := range places {
		for s := range place.Copies().All() {
			r.Blockers[s] = 0
		}
	}
}

// separate keeps pieces on two squares of one place from meeting.
func separate(r *game.Rules, a, b game.Square) {
	r.RememberRoutes = true
	r.Blockers[a] &^= b.Set()
	r.Blockers[b] &^= a.Set()
}

func separateRoutes(r *game.Rules, places ...game.Square) {
	for _, place := range places {
		eachPair(place.Copies(), func(a, b game.Square) { separate(r, a, b) })
	}
}

func addScore(r *game.Rules, place game.Square, points int) {
	for s := range place.Copies().All() {
		r.Score[s] += points
	}
}

func jump(r *game.Rules, place game.Square, die int, to game.Square) {
	for from := range place.Copies().All() {
		route := from.Route()
		if first := r.Shortcut[from]; first != game.Nowhere {
			route = first.Route()
		}
		r.Jumps = append(r.Jumps, game.Jump{From: from, Die: die, To: to.Via(route)})
	}
}

func pointArrow(r *game.Rules, place, to game.Square) {
	for from := range place.Copies().All() {
		r.Next[from] = to.Via(from.Route())
	}
}

func eachPair(set game.Set, visit func(a, b game.Square)) {
	for a := range set.All() {
		for b := range set.All() {
			if a < b {
				visit(a, b)
			}
		}
	}
}

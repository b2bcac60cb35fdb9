package faults

import (
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
)

// named lists the misreadings of the rules. Those seen in public solutions
// lead each group.
func named() []*Fault {
	all := slices.Concat(turnMisreadings(), routeMisreadings(), collisionMisreadings(), shortcutMisreadings(), finishMisreadings())
	for _, f := range all {
		f.Family = Named
	}
	return all
}

func turnMisreadings() []*Fault {
	const pieceCount = "There are four pieces: look at the size of the array of pieces and the loop over it."
	return []*Fault{{
		ID:    "finished-piece-passes",
		AsIf:  "a finished piece could be chosen, throwing the die away",
		Rule:  "Every die must move a piece that has not finished: skip finished pieces in the loop that chooses one.",
		apply: func(r *game.Rules) { r.FinishedPiecePasses = true },
	}, {
		ID:    "blocked-move-passes",
		AsIf:  "a blocked move threw the die away",
		Rule:  "A blocked move cannot be chosen at all: after a collision, abandon that branch and do not go on to the next die.",
		apply: func(r *game.Rules) { r.BlockedPiecePasses = true },
	}, {
		ID:    "die-may-be-skipped",
		AsIf:  "any die could be skipped",
		Rule:  "Every die must move a piece: look for a call that goes on to the next die without a move.",
		apply: func(r *game.Rules) { r.AnyPiecePasses = true },
	}, {
		ID:    "play-may-stop-early",
		AsIf:  "a play could stop with dice left over",
		Rule:  "Only a play that uses every die counts: update the best score after the last die, and nowhere else.",
		apply: func(r *game.Rules) { r.MayStopEarly = true },
	}, {
		ID: "three-pieces", AsIf: "there were only three pieces", Rule: pieceCount,
		apply: func(r *game.Rules) { r.Pieces = 3 },
	}, {
		ID: "five-pieces", AsIf: "there were five pieces", Rule: pieceCount,
		apply: func(r *game.Rules) { r.Pieces = 5 },
	}}
}

const routesMeet = "Inner 25, inner 30, inner 35 and 40 are each one square, however a piece came there: look at how pieces on different routes are compared."

func routeMisreadings() []*Fault {
	forty := game.At("40")
	all := []*Fault{{
		ID:    "routes-never-meet",
		AsIf:  "pieces that came by different routes never collided on inner 25, inner 30, inner 35 or 40",
		Rule:  routesMeet,
		apply: func(r *game.Rules) { separateRoutes(r, sharedPlaces...) },
	}, {
		ID:   "rim-40-apart",
		AsIf: "the 40 of the rim and the 40 of the shortcuts were different squares",
		Rule: "The rim and the shortcuts end on the same 40: look at where inner 35 leads.",
		apply: func(r *game.Rules) {
			for inner := range (forty.Copies() &^ forty.Set()).All() {
				separate(r, forty, inner)
			}
		},
	}}
	for i, place := range sharedPlaces {
		others := slices.Concat(sharedPlaces[:i], sharedPlaces[i+1:])
		all = append(all, &Fault{
			ID:    slug(fmt.Sprintf("routes apart on %v", place)),
			AsIf:  fmt.Sprintf("pieces that came by different routes never collided on %v", place),
			Rule:  routesMeet,
			apply: func(r *game.Rules) { separateRoutes(r, place) },
		}, &Fault{
			ID:    slug(fmt.Sprintf("routes meet only on %v", place)),
			AsIf:  fmt.Sprintf("pieces that came by different routes collided only on %v", place),
			Rule:  routesMeet,
			apply: func(r *game.Rules) { separateRoutes(r, others...) },
		})
	}
	return all
}

const oneToASquare = "A move may not end on a square that holds a piece, start and finish aside: "

func collisionMisreadings() []*Fault {
	const twins = "16, 22, 24, 26, 28 and 30 each stand on two different squares: compare squares, not their scores."
	return []*Fault{{
		ID: "thirties-collide", AsIf: "blue 30 and inner 30 blocked each other", Rule: twins,
		apply: func(r *game.Rules) { collide(r, game.At("30"), game.At("inner 30")) },
	}, {
		ID: "collide-by-number", AsIf: "all squares with the same number blocked each other", Rule: twins,
		apply: func(r *game.Rules) {
			eachPair(scoringPlaces, func(a, b game.Square) {
				if a.Number() == b.Number() {
					collide(r, a, b)
				}
			})
		},
	}, {
		ID:    "no-collisions",
		AsIf:  "pieces never blocked each other",
		Rule:  oneToASquare + "look at the test for a taken square, and at when squares are marked and cleared.",
		apply: func(r *game.Rules) { neverBlock(r, slices.Collect(scoringPlaces.All())...) },
	}, {
		ID:    "no-collisions-on-blue",
		AsIf:  "pieces never blocked each other on the blue squares",
		Rule:  oneToASquare + "test for a collision after a piece on a blue square has changed its route, not before.",
		apply: func(r *game.Rules) { neverBlock(r, bluePlaces...) },
	}, {
		ID:    "pieces-block-passing",
		AsIf:  "a piece could not pass over another",
		Rule:  "Only the square where a move ends must be free: take the collision test out of the loop over steps.",
		apply: func(r *game.Rules) { r.PathMustBeClear = true },
	}}
}

func shortcutMisreadings() []*Fault {
	const takeShortcut = "A move that begins on blue 10, 20 or 30 takes the shortcut: look at the first step from a blue square."
	all := []*Fault{{
		ID:   "inner-30-is-blue",
		AsIf: "inner 30 took the shortcut of blue 30 too",
		Rule: "Only the 30 on the rim is blue: tell blue squares by their place, not their score.",
		apply: func(r *game.Rules) {
			for s := range game.At("inner 30").Copies().All() {
				r.Shortcut[s] = game.At("inner 28")
			}
		},
	}}
	for _, blue := range bluePlaces {
		all = append(all, &Fault{
			ID: fmt.Sprintf("no-shortcut-%v", blue), AsIf: fmt.Sprintf("blue %v had no shortcut", blue), Rule: takeShortcut,
			apply: func(r *game.Rules) { r.Shortcut[blue] = game.Nowhere },
		})
	}
	return append(all, &Fault{
		ID: "no-shortcuts", AsIf: "there were no shortcuts", Rule: takeShortcut,
		apply: func(r *game.Rules) {
			for _, blue := range bluePlaces {
				r.Shortcut[blue] = game.Nowhere
			}
		},
	}, &Fault{
		ID:    "shortcut-in-passing",
		AsIf:  "a piece took a shortcut whenever it passed a blue square",
		Rule:  "Only a move that begins on a blue square turns off: test for blue before the first step, not at every step.",
		apply: func(r *game.Rules) { r.ShortcutInPassing = true },
	}, &Fault{
		ID:    "shortcut-step-is-free",
		AsIf:  "the blue arrow cost no step",
		Rule:  "The blue arrow is the first step of the move: take one from the die after following it.",
		apply: func(r *game.Rules) { r.ShortcutSteps = 0 },
	})
}

func finishMisreadings() []*Fault {
	const (
		finishIsFree = "Finishing scores nothing: look at the score of the square after 40."
		reachOrPass  = "A move that reaches or overshoots the finish ends there: look at the comparison at the end of the board."
	)
	forty := game.At("40")
	return []*Fault{{
		ID: "finish-scores", AsIf: "finishing scored 40", Rule: finishIsFree,
		apply: func(r *game.Rules) { r.Score[game.Finish] = 40 },
	}, {
		ID:   "stuck-on-40",
		AsIf: "a piece on 40 could not move",
		Rule: "A piece on 40 has not finished, and any die takes it off the board: look at the test for a finished piece.",
		apply: func(r *game.Rules) {
			for die := 1; die <= game.MaxDie; die++ {
				jump(r, forty, die, game.Nowhere)
			}
		},
	}, {
		ID: "exact-finish-forbidden", AsIf: "only an overshoot finished a piece", Rule: reachOrPass,
		apply: func(r *game.Rules) { r.OnExactFinish = game.Nowhere },
	}, {
		ID: "overshoot-forbidden", AsIf: "a piece needed the exact die to finish", Rule: reachOrPass,
		apply: func(r *game.Rules) { r.OnOvershoot = game.Nowhere },
	}, {
		ID: "moves-stop-on-40", AsIf: "a move that should finish stopped on 40", Rule: reachOrPass,
		apply: func(r *game.Rules) { r.OnExactFinish, r.OnOvershoot = forty, forty },
	}, {
		ID: "finish-scores-42", AsIf: "finishing scored 42", Rule: finishIsFree,
		apply: func(r *game.Rules) { r.Score[game.Finish] = 42 },
	}, {
		ID:   "forty-is-finish",
		AsIf: "a piece that reached 40 finished there, scoring nothing",
		Rule: "40 is an ordinary square and the finish comes after it: look at the comparison at the end of the board.",
		apply: func(r *game.Rules) {
			pointArrow(r, game.At("38"), game.Finish)
			pointArrow(r, game.At("inner 35"), game.Finish)
		},
	}, {
		ID:    "finish-holds-one",
		AsIf:  "the finish held only one piece",
		Rule:  "The finish holds any number of pieces: leave it out of the collision test.",
		apply: func(r *game.Rules) { collide(r, game.Finish, game.Finish) },
	}}
}

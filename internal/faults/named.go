package faults

import (
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// named lists the misreadings of the rules. Those seen in public solutions
// lead each group.
func named() []*Fault {
	return inFamily(Named, slices.Concat(turnMisreadings(), routeMisreadings(), collisionMisreadings(), shortcutMisreadings(), finishMisreadings()))
}

func turnMisreadings() []*Fault {
	pieceCount := lang.Say("There are four pieces: look at the size of the array of pieces and the loop over it.")
	return []*Fault{{
		ID:    "finished-piece-passes",
		AsIf:  lang.Say("a finished piece could be chosen, throwing the die away"),
		Rule:  lang.Say("Every die must move a piece that has not finished: skip finished pieces in the loop that chooses one."),
		apply: func(r *game.Rules) { r.FinishedPiecePasses = true },
	}, {
		ID:    "blocked-move-passes",
		AsIf:  lang.Say("a blocked move threw the die away"),
		Rule:  lang.Say("A blocked move cannot be chosen at all: after a collision, abandon that branch and do not go on to the next die."),
		apply: func(r *game.Rules) { r.BlockedPiecePasses = true },
	}, {
		ID:    "die-may-be-skipped",
		AsIf:  lang.Say("any die could be skipped"),
		Rule:  lang.Say("Every die must move a piece: look for a call that goes on to the next die without a move."),
		apply: func(r *game.Rules) { r.AnyPiecePasses = true },
	}, {
		ID:    "play-may-stop-early",
		AsIf:  lang.Say("a play could stop with dice left over"),
		Rule:  lang.Say("Only a play that uses every die counts: update the best score after the last die, and nowhere else."),
		apply: func(r *game.Rules) { r.MayStopEarly = true },
	}, {
		ID: "three-pieces", AsIf: lang.Say("there were only three pieces"), Entry: "pieces", Rule: pieceCount,
		apply: func(r *game.Rules) { r.Pieces = 3 },
	}, {
		ID: "five-pieces", AsIf: lang.Say("there were five pieces"), Entry: "pieces", Rule: pieceCount,
		apply: func(r *game.Rules) { r.Pieces = 5 },
	}, {
		ID: "two-pieces", AsIf: lang.Say("there were only two pieces"), Entry: "pieces", Rule: pieceCount,
		apply: func(r *game.Rules) { r.Pieces = 2 },
	}, {
		ID: "one-piece", AsIf: lang.Say("there were only one piece"), Entry: "pieces", Rule: pieceCount,
		apply: func(r *game.Rules) { r.Pieces = 1 },
	}}
}

func routeMisreadings() []*Fault {
	all := []*Fault{{
		ID:    "routes-never-meet",
		AsIf:  lang.Say("pieces that came by different routes never collided on inner 25, inner 30, inner 35 or 40"),
		Rule:  routesMeet,
		apply: func(r *game.Rules) { separateRoutes(r, sharedPlaces...) },
	}, {
		ID:   "rim-40-apart",
		AsIf: lang.Say("the 40 of the rim and the 40 of the shortcuts were different squares"),
		Rule: lang.Say("The rim and the shortcuts end on the same 40: look at where inner 35 leads."),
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
			AsIf:  lang.Say("pieces that came by different routes never collided on %v", place),
			Rule:  routesMeet,
			apply: func(r *game.Rules) { separateRoutes(r, place) },
		}, &Fault{
			ID:    slug(fmt.Sprintf("routes meet only on %v", place)),
			AsIf:  lang.Say("pieces that came by different routes collided only on %v", place),
			Rule:  routesMeet,
			apply: func(r *game.Rules) { separateRoutes(r, others...) },
		})
	}
	return all
}

func collisionMisreadings() []*Fault {
	return []*Fault{{
		ID: "thirties-collide", AsIf: lang.Say("blue 30 and inner 30 blocked each other"), Rule: twins,
		apply: func(r *game.Rules) { collide(r, game.At("30"), game.At("inner 30")) },
	}, {
		ID: "collide-by-number", AsIf: lang.Say("all squares with the same number blocked each other"), Rule: twins,
		apply: func(r *game.Rules) { collideByNumber(r, 0) },
	}, {
		ID:    "no-collisions",
		AsIf:  lang.Say("pieces never blocked each other"),
		Rule:  oneToASquare(lang.Say("look at the test for a taken square, and at when squares are marked and cleared.")),
		apply: func(r *game.Rules) { neverBlock(r, slices.Collect(scoringPlaces.All())...) },
	}, {
		ID:    "no-collisions-on-blue",
		AsIf:  lang.Say("pieces never blocked each other on the blue squares"),
		Rule:  oneToASquare(lang.Say("test for a collision after a piece on a blue square has changed its route, not before.")),
		apply: func(r *game.Rules) { neverBlock(r, bluePlaces...) },
	}, {
		ID: "no-collisions-from-start", AsIf: lang.Say("a move from start could land on any piece"), Rule: testEveryMove,
		apply: func(r *game.Rules) { uncheck(r, game.Start.Set()) },
	}, {
		ID:    "pieces-block-passing",
		AsIf:  lang.Say("a piece could not pass over another"),
		Rule:  lang.Say("Only the square where a move ends must be free: take the collision test out of the loop over steps."),
		apply: func(r *game.Rules) { r.PathMustBeClear = true },
	}}
}

var takeShortcut = lang.Say("A move that begins on blue 10, 20 or 30 takes the shortcut: look at the first step from a blue square.")

func shortcutMisreadings() []*Fault {
	all := []*Fault{{
		ID:   "inner-30-is-blue",
		AsIf: lang.Say("inner 30 took the shortcut of blue 30 too"),
		Rule: lang.Say("Only the 30 on the rim is blue: tell blue squares by their place, not their score."),
		apply: func(r *game.Rules) {
			for s := range game.At("inner 30").Copies().All() {
				r.Shortcut[s] = game.At("inner 28")
			}
		},
	}}
	for _, blue := range bluePlaces {
		all = append(all, &Fault{
			ID: fmt.Sprintf("no-shortcut-%v", blue), AsIf: lang.Say("blue %v had no shortcut", blue), Rule: takeShortcut,
			apply: func(r *game.Rules) { r.Shortcut[blue] = game.Nowhere },
		})
	}
	return append(all, &Fault{
		ID: "no-shortcuts", AsIf: lang.Say("there were no shortcuts"), Rule: takeShortcut,
		apply: func(r *game.Rules) {
			for _, blue := range bluePlaces {
				r.Shortcut[blue] = game.Nowhere
			}
		},
	}, &Fault{
		ID:    "shortcut-in-passing",
		AsIf:  lang.Say("a piece took a shortcut whenever it passed a blue square"),
		Rule:  lang.Say("Only a move that begins on a blue square turns off: test for blue before the first step, not at every step."),
		apply: func(r *game.Rules) { r.ShortcutInPassing = true },
	}, &Fault{
		ID:    "shortcut-step-is-free",
		AsIf:  lang.Say("the blue arrow cost no step"),
		Rule:  lang.Say("The blue arrow is the first step of the move: take one from the die after following it."),
		apply: func(r *game.Rules) { r.ShortcutSteps = 0 },
	})
}

func finishMisreadings() []*Fault {
	return []*Fault{{
		ID: "finish-scores", AsIf: lang.Say("finishing scored 40"), Rule: finishIsFree,
		apply: func(r *game.Rules) { r.Score[game.Finish] = 40 },
	}, {
		ID:    "stuck-on-40",
		AsIf:  lang.Say("a piece on 40 could not move"),
		Rule:  lang.Say("A piece on 40 has not finished, and any die takes it off the board: look at the test for a finished piece."),
		apply: func(r *game.Rules) { immobilize(r, forty.Copies()) },
	}, {
		ID: "exact-finish-forbidden", AsIf: lang.Say("only an overshoot finished a piece"), Rule: reachOrPass,
		apply: exactFinishes.edit(endOn(game.Nowhere)),
	}, {
		ID: "overshoot-forbidden", AsIf: lang.Say("a piece needed the exact die to finish"), Rule: reachOrPass,
		apply: overshoots.edit(endOn(game.Nowhere)),
	}, {
		ID: "moves-stop-on-40", AsIf: lang.Say("a move that should finish stopped on 40"), Rule: reachOrPass,
		apply: allFinishes.edit(endOn(forty)),
	}, {
		ID: "exact-finish-rests", Rule: exactIsDone,
		AsIf:  lang.Say("a piece that just reached the finish could be moved once more, throwing the die away"),
		apply: exactFinishes.edit(endOn(game.Beyond)),
	}, {
		ID: "finishing-forbidden", AsIf: lang.Say("no piece could finish"), Rule: reachOrPass,
		apply: allFinishes.edit(endOn(game.Nowhere)),
	}, {
		ID: "finish-scores-42", AsIf: lang.Say("finishing scored 42"), Rule: finishIsFree,
		apply: func(r *game.Rules) { r.Score[game.Finish] = 42 },
	}, {
		ID:   "forty-is-finish",
		AsIf: lang.Say("a piece that reached 40 finished there, scoring nothing"),
		Rule: lang.Say("40 is an ordinary square and the finish comes after it: look at the comparison at the end of the board."),
		apply: func(r *game.Rules) {
			pointArrow(r, game.At("38"), game.Finish)
			pointArrow(r, game.At("inner 35"), game.Finish)
		},
	}, {
		ID:    "finish-holds-one",
		AsIf:  lang.Say("the finish held only one piece"),
		Rule:  finishIsOpen,
		apply: func(r *game.Rules) { collide(r, game.Finish, game.Finish) },
	}}
}

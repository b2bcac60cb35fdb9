package faults

import (
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

var (
	finishIsFree = lang.Say("Finishing scores nothing: look at the score of the square after 40.")
	reachOrPass  = lang.Say("A move that reaches or overshoots the finish ends there: look at the comparison at the end of the board.")
	finishIsOpen = lang.Say("The finish holds any number of pieces: leave it out of the collision test.")
	exactIsDone  = lang.Say("A piece that reaches the finish is done, with or without steps to spare: look for a > that should be >= in the test for a finished piece.")
)

// finishingMoves is some of the moves that reach the finish.
type finishingMoves struct {
	id               string
	name             lang.Phrase
	exact, overshoot bool
	routes           []game.Route
}

var (
	exactFinishes = finishingMoves{"exact-finish", lang.Say("a move that just reaches the finish"), true, false, game.Routes[:]}
	overshoots    = finishingMoves{"overshoot", lang.Say("a move that overshoots the finish"), false, true, game.Routes[:]}
	allFinishes   = finishingMoves{"finishing", lang.Say("a move that finishes"), true, true, game.Routes[:]}
)

// edit returns the change to the rules that gives these moves another ending.
func (m finishingMoves) edit(change func(*game.Rules, *game.Ending)) func(*game.Rules) {
	return func(r *game.Rules) {
		r.RememberRoutes = r.RememberRoutes || len(m.routes) < len(game.Routes)
		for _, route := range m.routes {
			if m.exact {
				change(r, &r.Exact[route.Index()])
			}
			if m.overshoot {
				change(r, &r.Overshoot[route.Index()])
			}
		}
	}
}

func endOn(s game.Square) func(*game.Rules, *game.Ending) {
	return func(_ *game.Rules, e *game.Ending) { e.To = s }
}

// wrongEndings gives the moves each wrong ending. An id ends with suffix.
func (m finishingMoves) wrongEndings(suffix string) []*Fault {
	fault := func(id string, asIf, rule lang.Phrase, change func(*game.Rules, *game.Ending)) *Fault {
		return &Fault{ID: m.id + "-" + id + suffix, AsIf: asIf, Rule: rule, apply: m.edit(change)}
	}
	restAlone := func(_ *game.Rules, e *game.Ending) { e.To, e.Blockers = game.Beyond, game.Beyond.Set() }
	return []*Fault{
		fault("rests", lang.Say("%v left the piece on a square past 40, from which it could be moved once more", m.name), exactIsDone, endOn(game.Beyond)),
		fault("rests-alone", lang.Say("%v left the piece on a square past 40 that held only one, from which it could be moved once more", m.name), exactIsDone, restAlone),
		fault("forbidden", lang.Say("%v could not be made", m.name), reachOrPass, endOn(game.Nowhere)),
		fault("stops-on-40", lang.Say("%v stopped on 40", m.name), reachOrPass, endOn(forty)),
		fault("only-once", lang.Say("only one piece could make %v", m.name), finishIsOpen, func(r *game.Rules, e *game.Ending) {
			restAlone(r, e)
			immobilize(r, game.Beyond.Set())
		}),
		fault("blocked-by-finished", lang.Say("any finished piece blocked %v", m.name), finishIsOpen, func(_ *game.Rules, e *game.Ending) { e.Blockers |= game.Finish.Set() }),
		fault("blocked-by-40", lang.Say("a piece on 40 blocked %v", m.name), finishIsOpen, func(_ *game.Rules, e *game.Ending) { e.Blockers |= forty.Copies() }),
		fault("scores-40", lang.Say("%v scored %d", m.name, 40), finishIsFree, func(_ *game.Rules, e *game.Ending) { e.Bonus = 40 }),
		fault("scores-42", lang.Say("%v scored %d", m.name, 42), finishIsFree, func(_ *game.Rules, e *game.Ending) { e.Bonus = 42 }),
	}
}

// wrongFinishes gives every wrong ending to exact moves, overshoots and both,
// on all routes, on the shortcuts, and on each route alone.
func wrongFinishes() (all []*Fault) {
	for _, moves := range []finishingMoves{exactFinishes, overshoots, allFinishes} {
		all = append(all, moves.wrongEndings("")...)
		for _, set := range append(singleRoutes(), shortcuts) {
			some := moves
			some.name, some.routes = lang.Say("%v by way of %v", moves.name, set.name), set.routes
			all = append(all, some.wrongEndings("-via-"+set.id)...)
		}
	}
	haveNames := []string{
		"exact-finish-rests", "exact-finish-forbidden", "overshoot-forbidden", "finishing-forbidden", "finishing-stops-on-40",
		"finishing-rests", // on ten dice, this is finished-piece-passes
		"finishing-only-once", "finishing-blocked-by-finished", "finishing-scores-40", "finishing-scores-42",
	}
	return inFamily(WrongFinish, slices.DeleteFunc(all, func(f *Fault) bool { return slices.Contains(haveNames, f.ID) }))
}

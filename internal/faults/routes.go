package faults

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// A routeSet is one or more routes, with a name for ids and one for sentences.
type routeSet struct {
	id     string
	name   lang.Phrase
	routes []game.Route
}

var (
	shortcuts = routeSet{"shortcuts", lang.Say("the shortcuts"), game.Routes[1:]}
	allRoutes = routeSet{"all-routes", lang.Say("all routes"), game.Routes[:]}
)

func singleRoutes() []routeSet {
	sets := []routeSet{{"rim", lang.Say("the rim"), game.Routes[:1]}}
	for _, route := range shortcuts.routes {
		sets = append(sets, routeSet{strconv.Itoa(int(route)), lang.Say("the shortcut from %d", int(route)), []game.Route{route}})
	}
	return sets
}

func routePairs() (pairs []routeSet) {
	singles := singleRoutes()
	for i, a := range singles {
		for _, b := range singles[i+1:] {
			pairs = append(pairs, routeSet{a.id + "-and-" + b.id, lang.Say("%v and %v", a.name, b.name), slices.Concat(a.routes, b.routes)})
		}
	}
	return pairs
}

// squares returns the scoring squares that pieces on these routes stand on.
func (set routeSet) squares() (squares game.Set) {
	for s := range game.AllSquares.All() {
		if s.Number() > 0 && slices.Contains(set.routes, s.Route()) {
			squares |= s.Set()
		}
	}
	return squares
}

// routeCollisions is what comes of keeping occupancy by route, index, score or
// region of the board, and not by square.
func routeCollisions() []*Fault {
	return inFamily(RouteCollision, slices.Concat(routesApart(), uncheckedRegions(), collisionsByKey(), collisionsOfOneCopy()))
}

func routesApart() (all []*Fault) {
	apart := func(id string, asIf lang.Phrase, these, those game.Set) {
		all = append(all, &Fault{ID: slug(id), AsIf: asIf, Rule: routesMeet, apply: func(r *game.Rules) {
			for a := range these.All() {
				for b := range (those & a.Copies() &^ a.Set()).All() {
					separate(r, a, b)
				}
			}
		}})
	}
	for _, one := range singleRoutes()[1:] { // the rim meets the others only on 40, and that fault has a name
		apart("route "+one.id+" apart", lang.Say("pieces that came by %v never collided with those of other routes", one.name), one.squares(), game.AllSquares)
		for _, place := range sharedPlaces {
			apart(fmt.Sprintf("route %s apart on %v", one.id, place),
				lang.Say("pieces that came by %v never collided with those of other routes on %v", one.name, place), one.squares()&place.Copies(), game.AllSquares)
		}
	}
	for _, set := range append(routePairs()[len(shortcuts.routes):], shortcuts) { // the pairs without the rim
		asIf := lang.Say("pieces that came by %v collided only if they came the same way", set.name)
		apart("routes "+set.id+" apart", asIf, set.squares(), set.squares())
	}
	return all
}

// uncheckedRegions skips the collision test for moves that end in a region, or begin in one.
func uncheckedRegions() (all []*Fault) {
	from := func(id string, name lang.Phrase, squares game.Set, routed bool) {
		all = append(all, &Fault{
			ID: slug("no collisions from " + id), AsIf: lang.Say("a move from %v could land on any piece", name), Rule: testEveryMove,
			apply: func(r *game.Rules) {
				r.RememberRoutes = r.RememberRoutes || routed
				uncheck(r, squares)
			},
		})
	}
	onto := func(id string, name lang.Phrase, squares game.Set, routed bool) {
		all = append(all, &Fault{
			ID: slug("no collisions on " + id), AsIf: lang.Say("a move onto %v could land on any piece", name), Rule: testEveryMove,
			apply: func(r *game.Rules) {
				r.RememberRoutes = r.RememberRoutes || routed
				for s := range squares.All() {
					r.Blockers[s] = 0
				}
			},
		})
	}
	for place := range scoringPlaces.All() {
		from(place.String(), place.Name(), place.Copies(), false)
	}
	from("blue", lang.Say("a blue square"), bluePlaces[0].Set()|bluePlaces[1].Set()|bluePlaces[2].Set(), false)
	for _, set := range append(singleRoutes(), shortcuts) {
		from("route "+set.id, set.name, set.squares(), true)
		onto("route "+set.id, set.name, set.squares(), true)
	}
	for s := range sharedSquares.All() {
		onto(s.FullString(), s.FullName(), s.Set(), true)
	}
	onto("shared squares", lang.Say("inner 25, inner 30, inner 35 or 40"), sharedSquares, false)
	onto("inner squares", lang.Say("any inner square"), shortcuts.squares()&^forty.Copies(), false)
	return all
}

// stepsFromBlue counts the steps to a square from where its route begins.
func stepsFromBlue(s game.Square) (steps int) {
	for at := s; at != game.Start && at.Route() == s.Route(); at-- {
		steps++
	}
	return steps
}

// collisionsByKey makes squares of different routes collide when a program files them under one key.
func collisionsByKey() (all []*Fault) {
	next := game.TrueRules().Next
	byIndex := lang.Say("Pieces collide only on the very same square: compare the route as well as the index.")
	for _, key := range []struct {
		id         string
		same, rule lang.Phrase
		of         func(game.Square) int
	}{
		{"number", lang.Say("the same number"), twins, game.Square.Number},
		{"steps-from-start", lang.Say("as many steps from start"), byIndex, func(s game.Square) int { return int(s.Route())/2 + stepsFromBlue(s) }},
		{"steps-along-route", lang.Say("as many steps from the beginning of their routes"), byIndex, stepsFromBlue},
		{"steps-to-finish", lang.Say("as many steps to the finish"), byIndex, func(s game.Square) (steps int) {
			for ; s != game.Finish; s = next[s] {
				steps++
			}
			return steps
		}},
	} {
		for _, set := range append(routePairs(), shortcuts, allRoutes) {
			if key.id == "number" && set.id == allRoutes.id { // it has a name
				continue
			}
			all = append(all, &Fault{
				ID:   "collide-by-" + key.id + "-on-" + set.id,
				AsIf: lang.Say("squares of %v with %v blocked each other", set.name, key.same), Rule: key.rule,
				apply: func(r *game.Rules) {
					eachPair(set.squares(), func(a, b game.Square) {
						if key.of(a) == key.of(b) {
							collideCopies(r, a, b)
						}
					})
				},
			})
		}
	}
	for _, number := range []int{16, 22, 24, 26, 28, 30} {
		all = append(all, &Fault{
			ID:   fmt.Sprintf("collide-by-number-except-%d", number),
			AsIf: lang.Say("all squares with the same number, %d aside, blocked each other", number), Rule: twins,
			apply: func(r *game.Rules) { collideByNumber(r, number) },
		})
	}
	return all
}

// collisionsOfOneCopy makes a shared place collide with another square on one route only.
func collisionsOfOneCopy() (all []*Fault) {
	eachPair(allRoutes.squares(), func(a, b game.Square) {
		if a.Place() != b.Place() && (sharedSquares.Has(a) || sharedSquares.Has(b)) {
			all = append(all, &Fault{
				ID:   slug(fmt.Sprintf("collide %s and %s", a.FullString(), b.FullString())),
				AsIf: lang.Say("%v and %v blocked each other", a.FullName(), b.FullName()), Rule: standAtOnce(a, b),
				apply: func(r *game.Rules) { collideCopies(r, a, b) },
			})
		}
	})
	return all
}

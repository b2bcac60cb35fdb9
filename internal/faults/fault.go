// Package faults is the catalogue of ways to get the game wrong. A fault is an
// edit of game.Rules, so the search that solves the true game solves it too,
// and any faults can be combined.
package faults

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// A Fault is one wrong belief about the game, or one mistake in searching it.
type Fault struct {
	ID     string // stable: programs may store it
	Family Family
	AsIf   lang.Phrase // completes "The program behaves as if"
	Rule   lang.Phrase // what the rule is, and where to look
	// Entry names the entry of a table that the fault overwrites, if it is one
	// of several that give that entry different values.
	Entry string

	order    int // in the catalogue
	apply    func(*game.Rules)
	rescored func(score int) *Fault // see HigherScores
}

// Behaviour says in a sentence what a program with the fault does.
func (f *Fault) Behaviour() lang.Phrase { return lang.Say("The program behaves as if %v.", f.AsIf) }

// Complexity is about one, and a little more the less likely the fault is.
func (f *Fault) Complexity() float64 {
	return 1 + (float64(f.Family.Rank())+float64(f.order)/float64(len(All())))/float64(4*len(Families))
}

// A Family is a kind of fault.
type Family string

// The families. All but Named and SearchMistake are generated.
const (
	Named           Family = "named"
	SearchMistake   Family = "search-mistake"
	JumpOffByOne    Family = "jump-off-by-one"
	ScoreSlip       Family = "score-slip"
	MissedCollision Family = "missed-collision"
	WrongFinish     Family = "wrong-finish"
	RouteCollision  Family = "route-collision"
	WrongScore      Family = "wrong-score"
	RefusedMove     Family = "refused-move"
	FalseCollision  Family = "false-collision"
	UncheckedMove   Family = "unchecked-move"
	WrongArrow      Family = "wrong-arrow"
	WrongRoad       Family = "wrong-road"
	WrongJump       Family = "wrong-jump"
)

// Families lists the families, likeliest first.
var Families = []Family{
	Named, SearchMistake, JumpOffByOne, ScoreSlip, MissedCollision, WrongFinish, RouteCollision, WrongScore,
	RefusedMove, FalseCollision, UncheckedMove, WrongArrow, WrongRoad, WrongJump,
}

// Rank is the family's place in Families.
func (f Family) Rank() int { return slices.Index(Families, f) }

// All returns the catalogue, in the order of Families. Callers must not change it.
func All() []*Fault { return catalogue() }

var catalogue = sync.OnceValue(func() []*Fault {
	all := slices.Concat(
		named(), searchMistakes(), jumps(), arrows(), roads(), refusedMoves(), scoreSlips(), wrongScores(), wrongFinishes(),
		missedCollisions(), falseCollisions(), uncheckedMoves(), routeCollisions())
	slices.SortStableFunc(all, func(a, b *Fault) int { return a.Family.Rank() - b.Family.Rank() })
	for i, f := range all {
		f.order = i
	}
	return all
})

// Where returns the faults that keep accepts, in catalogue order.
func Where(keep func(*Fault) bool) []*Fault {
	return slices.DeleteFunc(slices.Clone(All()), func(f *Fault) bool { return !keep(f) })
}

// In returns the faults of one family.
func In(family Family) []*Fault { return Where(func(f *Fault) bool { return f.Family == family }) }

var byID = sync.OnceValue(func() map[string]*Fault {
	index := make(map[string]*Fault, len(All()))
	for _, f := range All() {
		index[f.ID] = f
	}
	return index
})

// Lookup returns the faults with these ids.
func Lookup(ids ...string) ([]*Fault, error) {
	found := make([]*Fault, len(ids))
	for i, id := range ids {
		id = strings.TrimSpace(id)
		found[i] = cmp.Or(byID()[id], unlistedScore(id))
		if found[i] != nil {
			continue
		}
		if alike := Where(func(f *Fault) bool { return strings.Contains(f.ID, id) }); len(alike) > 0 {
			return nil, fmt.Errorf("no fault has the id %q: did you mean %s?", id, strings.Join(IDs(alike[:min(len(alike), 3)]), " or "))
		}
		return nil, fmt.Errorf("no fault has the id %q: compare faults lists them", id)
	}
	return found, nil
}

// Sorted puts faults in the one order in which they are applied and shown.
func Sorted(faults []*Fault) []*Fault {
	sorted := slices.Clone(faults)
	slices.SortFunc(sorted, func(a, b *Fault) int { return cmp.Or(a.Family.Rank()-b.Family.Rank(), strings.Compare(a.ID, b.ID)) })
	return slices.CompactFunc(sorted, func(a, b *Fault) bool { return a.ID == b.ID })
}

// Game returns the game as a program with all of these faults plays it.
func Game(faults ...*Fault) *game.Game {
	rules := game.TrueRules()
	for _, f := range Sorted(faults) {
		f.apply(&rules)
	}
	return game.New(rules)
}

// IDs returns the id of each fault.
func IDs(faults []*Fault) []string {
	ids := make([]string, len(faults))
	for i, f := range faults {
		ids[i] = f.ID
	}
	return ids
}

func slug(words string) string { return strings.ReplaceAll(words, " ", "-") }

func inFamily(family Family, faults []*Fault) []*Fault {
	for _, f := range faults {
		f.Family = family
	}
	return faults
}

// Package faults is the catalogue of ways to get the rules wrong. A fault is a
// change to game.Rules, so the engine that solves the true game solves it too.
package faults

import (
	"slices"
	"strings"
	"sync"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A Fault is one wrong belief about the game.
type Fault struct {
	ID     string // stable: programs may store it
	Family Family
	AsIf   string // completes "The program behaves as if"
	Rule   string // what the rule is, and where to look
	apply  func(*game.Rules)
}

// Behaviour says in a sentence what a program with the fault does.
func (f *Fault) Behaviour() string { return "The program behaves as if " + f.AsIf + "." }

// A Family is a kind of fault.
type Family string

// The families. All but Named are generated.
const (
	Named           Family = "named"
	JumpOffByOne    Family = "jump-off-by-one"
	ScoreSlip       Family = "score-slip"
	MissedCollision Family = "missed-collision"
	WrongJump       Family = "wrong-jump"
	WrongArrow      Family = "wrong-arrow"
	FalseCollision  Family = "false-collision"
	UncheckedMove   Family = "unchecked-move"
)

// Families lists the families, likeliest first.
var Families = []Family{Named, JumpOffByOne, ScoreSlip, MissedCollision, FalseCollision, UncheckedMove, WrongArrow, WrongJump}

// IsSlip reports whether the family holds the small slips that are easiest to make.
func (f Family) IsSlip() bool { return f == JumpOffByOne || f == ScoreSlip || f == MissedCollision }

// All returns the catalogue, in the order of Families. Callers must not change it.
func All() []*Fault { return catalogue() }

var catalogue = sync.OnceValue(func() []*Fault {
	all := slices.Concat(named(), jumps(), arrows(), scoreSlips(), missedCollisions(), falseCollisions(), uncheckedMoves())
	slices.SortStableFunc(all, func(a, b *Fault) int {
		return slices.Index(Families, a.Family) - slices.Index(Families, b.Family)
	})
	return all
})

// Where returns the faults that keep accepts, in catalogue order.
func Where(keep func(*Fault) bool) []*Fault {
	return slices.DeleteFunc(slices.Clone(All()), func(f *Fault) bool { return !keep(f) })
}

// In returns the faults of one family.
func In(family Family) []*Fault { return Where(func(f *Fault) bool { return f.Family == family }) }

// ByID returns the fault with an id, or nil.
func ByID(id string) *Fault {
	if i := slices.IndexFunc(All(), func(f *Fault) bool { return f.ID == id }); i >= 0 {
		return All()[i]
	}
	return nil
}

// Game returns the game as a program with all of these faults plays it.
func Game(faults ...*Fault) *game.Game {
	rules := game.TrueRules()
	for _, f := range faults {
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

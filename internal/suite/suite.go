// Package suite holds the generated inputs that expose every fault of the
// catalogue, and most unsound pruning.
package suite

import (
	"context"
	_ "embed" // the generated files
	"slices"
	"strings"
	"sync"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
)

//go:generate go run ./generate

// What the beginning of the suite guarantees.
const (
	Samples       = 4   // the official samples
	NamedTier     = 24  // also catch every named fault
	CommonTier    = 64  // also catch every mistake of the search, and most other faults
	CatalogueTier = 300 // catch every harmful fault
)

var (
	//go:embed suite.txt
	file string
	//go:embed harmless.txt
	harmless string
)

// File returns the suite as a case file.
func File() string { return file }

// Cases returns the suite in order. Callers must not change it.
func Cases() []cases.Case { return parsed() }

var parsed = sync.OnceValue(func() []cases.Case {
	all, err := cases.NewReader(strings.NewReader(file), "suite.txt", func(string) {}).All(context.Background())
	if err != nil {
		panic(err)
	}
	return all
})

// Inputs returns the suite's games in order, by number.
func Inputs() []game.Input { return game.InputsOf(cases.TenDice(Cases())) }

// Games returns a copy of the suite's games, in order.
func Games() [][]int {
	games := cases.TenDice(Cases())
	for i := range games {
		games[i] = slices.Clone(games[i])
	}
	return games
}

// Harmless reports whether the fault changes no ten-dice answer.
func Harmless(f *faults.Fault) bool { return harmlessIDs()[f.ID] }

var harmlessIDs = sync.OnceValue(func() map[string]bool {
	ids := map[string]bool{}
	for id := range strings.SplitSeq(harmless, "\n") {
		ids[id] = true
	}
	return ids
})

// Harmful returns the faults that change some answer, in catalogue order.
func Harmful() []*faults.Fault {
	return faults.Where(func(f *faults.Fault) bool { return !Harmless(f) })
}

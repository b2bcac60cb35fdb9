// Package suite holds the generated inputs that expose every fault of the
// catalogue, and grades and exports sets of tests.
package suite

import (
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
	Samples    = 4   // the official samples
	NamedTier  = 24  // also catch every named fault
	CommonTier = 120 // also catch every small slip and need every plain move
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
	all, err := cases.NewReader(strings.NewReader(file), "suite.txt", func(string) {}).All()
	if err != nil {
		panic(err)
	}
	return all
})

// Inputs returns the suite's games in order.
func Inputs() []game.Input { return cases.TenDice(Cases()) }

// Harmless reports whether the fault changes no ten-dice answer.
func Harmless(f *faults.Fault) bool { return slices.Contains(harmlessLines(), f.ID) }

var harmlessLines = sync.OnceValue(func() []string { return strings.Split(harmless, "\n") })

// Harmful returns the faults that change some answer, in catalogue order.
func Harmful() []*faults.Fault {
	return faults.Where(func(f *faults.Fault) bool { return !Harmless(f) })
}

// Package solvertest holds what the tests of several packages share: the
// ground truth, solvers with planted faults, and a check from every position.
package solvertest

import (
	"fmt"
	"hash/fnv"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

// Root returns the top folder of the repository.
func Root() string {
	_, self, _, _ := runtime.Caller(0)
	return filepath.Join(self, "..", "..", "..")
}

// GroundTruth returns the cases whose answers come from outside this project.
func GroundTruth(t testing.TB) []cases.Case {
	t.Helper()
	var all []cases.Case
	for _, name := range []string{"ten-dice.txt", "published.txt", "other-lengths.txt"} {
		read, err := cases.ReadFile(t.Context(), filepath.Join(Root(), "testdata", name), func(note string) { t.Error(note) })
		require.NoError(t, err)
		all = append(all, read...)
	}
	return all
}

// Faults looks up faults by id.
func Faults(t testing.TB, ids ...string) []*faults.Fault {
	t.Helper()
	found, err := faults.Lookup(ids...)
	require.NoError(t, err)
	return found
}

// Planted returns a solver that has the faults.
func Planted(t testing.TB, ids ...string) harness.Solver {
	t.Helper()
	faulty := faults.Game(Faults(t, ids...)...)
	s := harness.Solver{Name: "planted", MinDice: 1, MaxDice: math.MaxInt, Solve: func(dice []int) (int, error) { return faulty.Answer(dice), nil }}
	if faulty.Slow() {
		s.MaxDice = game.SearchDice
	}
	return s
}

// FromEveryPosition starts a search from each position of four pieces, with
// every tail of one and two dice, and compares it with the reference.
// numbering gives the search's own number for each place, by name.
func FromEveryPosition(t *testing.T, numbering map[string]int, search func(pieces [4]int, dice []int) int) {
	t.Helper()
	require.Len(t, numbering, game.Places().Len())
	var tails [][]int
	for first := 1; first <= game.MaxDie; first++ {
		tails = append(tails, []int{first})
		for second := 1; second <= game.MaxDie; second++ {
			tails = append(tails, []int{first, second})
		}
	}
	all := positions(game.True.Opening(), 0, game.Start)
	require.Len(t, all, 41_979)
	for _, p := range all {
		var pieces [4]int
		for i := range pieces {
			pieces[i] = numbering[p[i].String()]
		}
		for _, dice := range tails {
			if got, want := search(pieces, dice), game.True.BestFrom(p, dice); got != want {
				t.Fatalf("from %v with dice %v: got %d, want %d", p[:4], dice, got, want)
			}
		}
	}
}

// positions places the pieces from one on, in order, on places from lowest up.
func positions(p game.Position, piece int, lowest game.Square) []game.Position {
	if piece == 4 {
		return []game.Position{p}
	}
	var all []game.Position
	for place := range game.Places().All() {
		if place < lowest {
			continue
		}
		p[piece] = place
		next := place + 1
		if place == game.Start || place == game.Finish {
			next = place
		}
		all = append(all, positions(p, piece+1, next)...)
	}
	return all
}

// RimNumbering numbers start, the rim and finish from 0 to 21, as both posts
// do, and adds the inner squares given.
func RimNumbering(inner map[string]int) map[string]int {
	inner["finish"] = 21
	for s := range game.At("40") + 1 {
		inner[s.String()] = s.Number() / 2
	}
	return inner
}

// PredictsFreshOutputs reports whether faults give a program's answers on 300
// random games that no diagnosis has seen. That is what makes an explanation right.
func PredictsFreshOutputs(explanation []*faults.Fault, answer func(dice []int) int) bool {
	explained := faults.Game(explanation...)
	games := slices.Concat(gen.Games(gen.Uniform, 300, 150, game.InputDice), gen.Games(gen.Mixed, 301, 150, game.InputDice))
	return !slices.Contains(parallel.Map(games, runtime.GOMAXPROCS(0), func(dice []int) bool { return explained.Answer(dice) == answer(dice) }), false)
}

// Scramble is an arbitrary but repeatable function of a game.
func Scramble(dice []int, salt int) int {
	h := fnv.New64a()
	fmt.Fprint(h, salt, dice)
	return int(h.Sum64() >> 20 % 1_000_003)
}

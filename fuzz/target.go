package fuzz

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

const (
	// callLimit keeps a hang within the ten seconds that the fuzzer allows an input.
	callLimit = 4 * time.Second
	// savedGames is how many ten-dice games a saved input of the fuzzer's own kind stands for.
	savedGames = 256
)

// everyLength goes past the longest game that can be played.
var everyLength = engine.Lengths{Shortest: 1, Longest: corpus.LongestLongGame}

// lengthsToTry returns the lengths that a solver declares, as far as games of them are ever drawn.
func lengthsToTry(s engine.Solver) (engine.Lengths, error) {
	lengths := s.Declared().Within(everyLength)
	if lengths.IsEmpty() {
		return lengths, fmt.Errorf("%s takes no game of 1 to %d dice", s.Name, everyLength.Longest)
	}
	return lengths, nil
}

// A target is the solvers of one fuzz test.
type target struct {
	name    string
	solvers []*entrant
}

// An entrant is a solver, with the lengths on which it is fuzzed.
type entrant struct {
	engine.Solver
	subtest string // its name, as no other has it and a pattern can match it
	drawn   engine.Lengths
	search  *engine.Search // makes the calls in this process
}

// A finding is a failure of one of the solvers.
type finding struct {
	engine.Sighting
	solver *entrant
}

func newTarget(name string, solvers []harness.Solver) (target, error) {
	if len(solvers) == 0 {
		return target{}, errors.New("fuzz.Run: no solver was given")
	}
	t := target{name: name}
	for _, s := range solvers {
		drawn, err := lengthsToTry(engine.Solver(s))
		if err != nil {
			return target{}, fmt.Errorf("fuzz.Run: %w", err)
		}
		e := &entrant{Solver: engine.Solver(s), subtest: t.subtestFor(s.Name), drawn: drawn}
		if e.isTenDice() {
			e.drawn = between(game.InputDice, game.InputDice)
		}
		if s.Timeout <= 0 || s.Timeout > callLimit {
			e.Timeout = callLimit
		}
		e.search = &engine.Search{Solver: e.Solver, Shrink: true, Diagnose: true}
		t.solvers = append(t.solvers, e)
	}
	return t, nil
}

func (t target) subtestFor(solver string) string {
	name := text.BenchmarkName(cmp.Or(solver, "solver"))
	for slices.ContainsFunc(t.solvers, func(e *entrant) bool { return e.subtest == name }) {
		name += "_"
	}
	return name
}

func (e *entrant) isTenDice() bool { return e.drawn.Has(game.InputDice) }

// seeds returns games for every solver, without repeats.
func (t target) seeds() (seeds [][]int) {
	for _, e := range t.solvers {
		for _, dice := range e.seeds() {
			isThisOne := func(other []int) bool { return slices.Equal(other, dice) }
			if !slices.ContainsFunc(seeds, isThisOne) {
				seeds = append(seeds, dice)
			}
		}
	}
	return seeds
}

func (e *entrant) seeds() (seeds [][]int) {
	if e.isTenDice() {
		return suite.Games()[:suite.NamedTier]
	}
	r := gen.Seeded(1)
	for n := e.drawn.Shortest; n < e.drawn.Longest; n += 1 + n/4 {
		seeds = append(seeds, gen.Mixed(r, n))
	}
	return append(seeds, gen.Uniform(r, e.drawn.Longest))
}

// games returns up to n games for an input of the fuzzer.
//
// Its first bytes spell a game, a die each, which coverage can steer. But the
// fuzzer makes only a few thousand inputs a second, and many are the same game,
// so the bytes also seed random games. An input of at most ten bytes seeds no
// ten-dice ones, which keeps its coverage its own.
func (e *entrant) games(data []byte, n int) [][]int {
	own := corpus.DecodeDice(data, e.drawn.Shortest, e.drawn.Longest)
	if e.isTenDice() && len(data) <= game.InputDice {
		return [][]int{own}
	}
	hash := fnv.New64a()
	hash.Write(data)
	r := gen.Seeded(hash.Sum64())
	games := append(make([][]int, 0, n), own)
	for len(games) < n {
		length := e.drawn.Shortest
		if e.drawn.Longest > e.drawn.Shortest {
			length += r.IntN(e.drawn.Longest - e.drawn.Shortest + 1)
		}
		games = append(games, gen.HalfUniform(r, length))
	}
	return games
}

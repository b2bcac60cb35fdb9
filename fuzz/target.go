package fuzz

import (
	"cmp"
	"context"
	"errors"
	"hash/fnv"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/suite"
)

const (
	// callLimit keeps a hang within the ten seconds that the engine allows an input.
	callLimit = 4 * time.Second
	// mostGames is how many games one input stands for.
	mostGames = 256
	// spareBytes is how many bytes past its dice an input may have, to seed those games.
	spareBytes = 22
)

// A target turns the engine's bytes into games, and checks solvers on them.
//
// The first bytes spell a game, a die each, which coverage can steer. The engine
// makes only a few thousand inputs a second, and many are the same game, so an
// input of more than ten bytes also seeds further random games.
type target struct {
	solvers           []harness.Solver
	shortest, longest int
	answer            func(dice []int) int
}

// A finding is a failed result, and which solver it is of.
type finding struct {
	solver int
	harness.Result
}

func newTarget(solvers []harness.Solver) (target, error) {
	t := target{solvers: slices.Clone(solvers), shortest: cases.LongestLongGame + 1, answer: game.True.Answer}
	takesTen := false
	for i, s := range solvers {
		if s.Timeout == 0 || s.Timeout > callLimit {
			t.solvers[i].Timeout = callLimit
		}
		shortest, longest := max(s.MinDice, 1), min(cmp.Or(s.MaxDice, cases.LongestLongGame), cases.LongestLongGame)
		if shortest <= longest {
			t.shortest, t.longest = min(t.shortest, shortest), max(t.longest, longest)
		}
		takesTen = takesTen || shortest <= game.InputDice && game.InputDice <= longest
	}
	if t.longest == 0 {
		return t, errors.New("fuzz.Run: no solver takes a game of 1 to 90 dice")
	}
	if takesTen {
		t.shortest, t.longest = game.InputDice, game.InputDice
	}
	return t, nil
}

func (t target) isTenDice() bool { return t.shortest == game.InputDice && t.longest == game.InputDice }

// useTable looks answers up, since the arbiter would cost more than a fast solver.
func (t *target) useTable() {
	if t.isTenDice() {
		table := game.True.Table(1)
		t.answer = func(dice []int) int { return int(table[game.InputOf(dice)]) }
	}
}

func (t target) seeds() (seeds [][]int) {
	if t.isTenDice() {
		return suite.Games()[:suite.NamedTier]
	}
	r := gen.Seeded(1)
	for n := t.shortest; n <= t.longest; n += 1 + n/4 {
		seeds = append(seeds, gen.Mixed(r, n))
	}
	return seeds
}

// A share says which of an input's games a solver answers: those from one index up to another.
type share func(solver int, hash uint64) (from, to int)

func (target) everything(int, uint64) (from, to int) { return 0, mostGames }

// check returns the first failure on the games of an input, or nil.
func (t target) check(data []byte, share share) *finding {
	hasher := fnv.New64a()
	hasher.Write(data)
	hash, games := hasher.Sum64(), [][]int{cases.DecodeDice(data, t.shortest, t.longest)}
	r := gen.Seeded(hash)
	for solver := range t.solvers {
		for _, to := share(solver, hash); t.isTenDice() && len(data) > game.InputDice && len(games) < to; {
			games = append(games, gen.HalfUniform(r, game.InputDice))
		}
	}
	return t.checkGames(games, hash, share)
}

func (t target) checkGames(games [][]int, hash uint64, share share) *finding {
	wants := make([]int, len(games))
	for i, dice := range games {
		wants[i] = t.answer(dice)
	}
	for i, s := range t.solvers {
		from, to := share(i, hash)
		if from, to = min(from, len(games)-1), min(to, len(games)); from >= to {
			continue
		}
		for _, r := range s.RunAll(context.Background(), games[from:to], wants[from:to]) {
			if r.Failed() {
				return &finding{i, r}
			}
		}
	}
	return nil
}

// calibrate runs the seeds, and gives each solver a quota: how many games it
// can answer in the time of one input. It stops at a failure.
func (t target) calibrate(seeds [][]int) (quotas []float64, found *finding) {
	const turn = 400 * time.Microsecond
	for i, s := range t.solvers {
		var times []time.Duration
		for _, dice := range seeds {
			r := s.Run(dice)
			if times = append(times, r.Elapsed); r.Failed() {
				return nil, &finding{i, r}
			}
		}
		slices.Sort(times)
		quota := min(float64(turn)/float64(times[len(times)/2]+1), mostGames)
		if quota < 1 { // a slow solver gets few games anyway, so it gets three turns
			quota = min(3*quota, 1)
		}
		if !t.isTenDice() {
			quota = 1
		}
		quotas = append(quotas, quota)
	}
	// If all are slow, the fastest answers every input.
	if fastest := slices.Max(quotas); fastest < 1 {
		for i := range quotas {
			quotas[i] /= fastest
		}
	}
	return quotas, nil
}

package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/run/subtest"
)

// TestProperties checks four properties with gopter, in a subtest for each solver and property.
//
//	func TestProperties(t *testing.T) { fuzz.TestProperties(t, solver) }
//
// A solver gets the lengths that its MinDice and MaxDice declare, up to 90, and ten dice if
// it sets neither. A property that needs other lengths is skipped.
//
// Every answer is judged, and a failure is explained as by [harness.Test]. The
// seed is fixed, unless the environment variable YUTDIFF_SEED holds another. If
// YUTDIFF_DICE holds games, those are run first.
func TestProperties(t *testing.T, solvers ...harness.Solver) {
	t.Helper()
	seed, err := strconv.ParseInt(cmp.Or(os.Getenv(fresh.SeedVariable), "17825"), 10, 64)
	if err != nil {
		t.Fatalf("%s must be a whole number: %v", fresh.SeedVariable, err)
	}
	replayed, err := cases.FromEnvironment()
	if err != nil {
		t.Fatal(err)
	}
	inner := make([]engine.Solver, len(solvers))
	for i, s := range solvers {
		inner[i] = engine.Solver(s)
	}
	subtest.Each(t, inner, func(t *testing.T, s engine.Solver) {
		t.Helper()
		declared, err := lengthsToTry(s)
		if err != nil {
			t.Fatal(err)
		}
		// The properties share one search, since a failure may need the calls of an earlier one.
		c := &propertyCheck{search: &engine.Search{Solver: s, Shrink: true, Diagnose: true}, seed: seed, first: replayed}
		c.search.Deadline, _ = t.Deadline()
		for _, p := range properties {
			t.Run(p.name, func(t *testing.T) {
				t.Helper()
				c.test(t, p, declared)
			})
		}
	})
}

// A propertyCheck holds one solver to the properties.
type propertyCheck struct {
	search *engine.Search
	seed   int64
	first  [][]int // the games of YUTDIFF_DICE, until they have been run

	seen      *engine.Sighting // the first call that failed
	falsified string           // what the property said of the answers, if they broke it
}

func (c *propertyCheck) test(t *testing.T, p property, declared engine.Lengths) {
	t.Helper()
	if c.seen != nil {
		t.Skip("an earlier property has failed")
	}
	if p.needsOneFewer {
		declared.Shortest++
	}
	tried := declared.Within(p.lengths)
	if tried.IsEmpty() {
		t.Skipf("left out: it needs %s, which MinDice and MaxDice do not declare", p.needs())
	}

	before := c.search.Passed()
	site := fresh.Site{Test: t.Name(), Solver: c.search.Solver.Name}
	err := c.search.RunAt(t.Context(), site, func(ctx context.Context) (*engine.Sighting, error) { return c.check(ctx, p, tried) })
	if c.seen != nil && c.falsified != "" {
		t.Log("falsified:", c.falsified)
	}
	subtest.Conclude(t, err)
	t.Logf("right on %s, from seed %d", lang.Count("%d games", c.search.Passed()-before), c.seed)
}

func (p property) needs() string {
	if p.needsOneFewer {
		return fmt.Sprintf("two neighbouring lengths of up to %d dice", p.lengths.Longest)
	}
	return fmt.Sprintf("games of %d to %d dice", p.lengths.Shortest, p.lengths.Longest)
}

// check gives each property a generator of its own and one worker, so that a seed
// means the same games whichever tests are run. The engine does the shrinking.
func (c *propertyCheck) check(ctx context.Context, p property, tried engine.Lengths) (*engine.Sighting, error) {
	for _, dice := range c.first {
		c.answer(ctx, dice)
	}
	c.first = nil

	parameters := gopter.DefaultTestParametersWithSeed(c.seed)
	random := rand.New(parameters.Rng)
	answer := func(dice []int) int { return c.answer(ctx, dice) }
	holds := func(dice []int) bool {
		c.falsified = p.holds(answer, dice, random)
		return c.falsified == "" && c.seen == nil && ctx.Err() == nil
	}
	for n := tried.Shortest; n <= tried.Longest && c.seen == nil; n++ {
		parameters.MinSuccessfulTests = p.games(n)
		result := prop.ForAllNoShrink(holds, Dice(n, n)).Check(parameters)
		if !result.Passed() && c.seen == nil {
			return nil, cmp.Or(ctx.Err(), result.Error, fmt.Errorf("every answer was right, and yet %s: this is a bug in yutdiff", c.falsified))
		}
	}
	return c.seen, nil
}

// answer makes one judged call. After a failure it makes no more. Where the solver gives no
// answer, the right one stands in, so that the property says nothing of it.
func (c *propertyCheck) answer(ctx context.Context, dice []int) int {
	if c.seen == nil {
		for _, r := range c.search.Find(ctx, [][]int{dice}) {
			if r.Failed() {
				c.seen = new(c.search.SightingOf(r))
			}
			if r.Err == nil {
				return r.Answer
			}
		}
	}
	return game.True.Answer(dice)
}

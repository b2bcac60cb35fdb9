package harness

import (
	"context"
	"testing"
	"time"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// TestEveryInput proves solvers on all 9,765,625 ten-dice inputs, each in a subtest
// that is named after it. Otherwise it is like [Test].
//
//	func TestEveryInput(t *testing.T) { harness.TestEveryInput(t, solver) }
//
// Each microsecond that a call takes adds ten seconds. If the time limit of go
// test would cut a proof short, it says so within seconds. A [Sweep] can use
// several cores or machines, and names the slowest inputs.
func TestEveryInput(t *testing.T, solvers ...Solver) {
	t.Helper()
	runSubtests(t, solvers, func(t *testing.T, s Solver) {
		t.Helper()
		sweep := Sweep{Solver: s}
		sweep.test(t)
	})
}

// Prove is [TestEveryInput] for a bare function. It returns nil only if every input
// was answered, and rightly. Like [TestSolver], it is not told which test it is in.
func Prove(solve func(dice []int) int) error {
	sweep := engine.Sweep{Solver: tenDiceSolver(solve)}
	return joined(sweep.RunAt(context.Background(), fresh.Unnamed("", solve)))
}

// A Sweep runs a solver on every ten-dice input, or on one shard of them.
// Only Solver is required.
type Sweep struct {
	Solver Solver
	Jobs   int // how many calls may run at once; one if zero, and at most 1,024

	// Shard, from 1, chooses one of Shards stretches of the inputs, as compare
	// sweep --shard does. If both are zero, the sweep takes all inputs.
	Shard, Shards int

	// Progress, if set, is called about twice a second, while no call is running.
	Progress func(checked int, left time.Duration)

	// Failed, if set, makes the sweep a count: it takes the inputs simplest first,
	// passes each failure to Failed, and goes on. Only the first is reproduced.
	Failed func(*Failure)
	// Resume is how many inputs an earlier count had checked. It needs Failed.
	Resume int

	last engine.Sweep // the latest run
}

// Test is Run in a subtest that is named after the solver. Prefer it in a test,
// since it can always confirm the command of a failure.
func (s *Sweep) Test(t *testing.T) {
	t.Helper()
	t.Run(s.Solver.Name, s.test)
}

func (s *Sweep) test(t *testing.T) {
	t.Helper()
	conclude(t, s.run(t.Context(), siteOf(t, s.Solver)))
	t.Logf("right on %s of all %s inputs", text.Number(s.Checked()-s.Resume), text.Number(game.NumInputs))
}

// Run returns nil only if every input of the shard, from Resume on, was answered
// rightly. Otherwise it returns the first failure as a [*Failure], or an error that
// says why it stopped, or both joined.
//
// Unless Failed is set, it tries the games of YUTDIFF_DICE, then those of [Test],
// and then the inputs in an order that spreads over all of them, so that a wrong
// solver fails early. That failure is diagnosed and shrunk. The first shard also
// makes enough calls in a row for a counter of 16 bits to come round.
func (s *Sweep) Run(ctx context.Context) error {
	return s.run(ctx, fresh.Unnamed(s.Solver.Name, s.Solver.Solve))
}

func (s *Sweep) run(ctx context.Context, site fresh.Site) error {
	s.last = engine.Sweep{Solver: engine.Solver(s.Solver), Jobs: s.Jobs, Shard: s.Shard, Shards: s.Shards, Progress: s.Progress, Resume: s.Resume}
	if s.Failed != nil {
		s.last.Failed = func(f *engine.Failure) { s.Failed(failureOf(f)) }
	}
	return joined(s.last.RunAt(ctx, site))
}

// Checked is how many inputs of the shard the last Run covered, Resume included.
func (s *Sweep) Checked() int { return s.last.Checked() }

// Slowest returns the inputs that took longest, slowest first, after a Run that
// returned nil. Each was timed several times and its best time kept, so that a
// pause of the machine is not blamed on the solver.
func (s *Sweep) Slowest() []Result { return resultsOf(s.last.Slowest()) }

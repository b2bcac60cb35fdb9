package harness

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/run/subtest"
	"github.com/yutdiff/yutdiff/internal/text"
)

// TestEveryInput proves solvers on all 9,765,625 ten-dice inputs, each in a subtest
// that is named after it. Otherwise it is like [Test].
//
//	func TestEveryInput(t *testing.T) { harness.TestEveryInput(t, solver) }
//
// Each microsecond that a call takes adds ten seconds. If the time limit of go
// test would cut a proof short, it says so within seconds. Under -v it shows its
// progress. Under -short it skips each solver's subtest, and the caller's test goes
// on. A [Sweep] can use several cores or machines, and names the slowest inputs.
func TestEveryInput(t *testing.T, solvers ...Solver) {
	t.Helper()
	subtest.Each(t, innerSolvers(solvers), func(t *testing.T, s engine.Solver) {
		t.Helper()
		sweep := Sweep{Solver: Solver(s)}
		sweep.test(t)
	})
}

// Prove is [TestEveryInput] for a bare function. It returns nil only if every input
// was answered, and rightly. Like [TestSolver], it makes all its calls in this process.
func Prove(solve func(dice []int) int) error {
	sweep := engine.Sweep{Solver: tenDiceSolver(solve)}
	return public(sweep.Prove(context.Background(), fresh.Site{}))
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

	last engine.Sweep // the latest run
}

// Test is Run in a subtest that is named after the solver. Prefer it in a test, since it
// tries a failure in fresh processes, prints a replay, and heeds the time limit of go test.
// Under -short it skips that subtest, and the caller's test goes on.
func (s *Sweep) Test(t *testing.T) {
	t.Helper()
	t.Run(s.Solver.Name, s.test)
}

func skipIfShort(t *testing.T) {
	t.Helper()
	const reason = "skipped under -short, so nothing is proven"
	if !testing.Short() {
		return
	}
	if !testing.Verbose() { // only -v shows why a test was skipped
		fmt.Printf("%s: %s\n", t.Name(), reason)
	}
	t.Skip(reason)
}

func (s *Sweep) test(t *testing.T) {
	t.Helper()
	s.prepare()
	skipIfShort(t)
	s.last.Deadline, _ = t.Deadline()
	s.last.GoesOn = func() {
		// This is printed and not logged, since the log of a passing test may never be shown.
		fmt.Printf("%s: the games of %s pass, so the proof goes on; Ctrl-C stops it\n", t.Name(), cases.Variable)
	}
	if testing.Verbose() {
		s.last.Progress = s.progressTo(t)
	}
	subtest.Conclude(t, s.last.Prove(t.Context(), fresh.Site{Test: t.Name(), Solver: s.Solver.Name, IsLong: true}))
	t.Logf("right on %s of all %s inputs", text.Number(s.Checked()), text.Number(game.NumInputs))
}

// progressTo returns a Progress that also writes to a test's output, first soon and then now and again.
func (s *Sweep) progressTo(t *testing.T) func(checked int, left time.Duration) {
	next := time.Now().Add(2 * time.Second)
	return func(checked int, left time.Duration) {
		if s.Progress != nil {
			s.Progress(checked, left)
		}
		if time.Now().After(next) {
			next = time.Now().Add(10 * time.Second)
			fmt.Fprintf(t.Output(), "%s checked, about %v left\n", text.Number(checked), left.Round(time.Second))
		}
	}
}

// Run returns nil only if every input of the shard was answered rightly. Otherwise it
// returns the first failure as a [*Failure], or an error that says why it stopped.
// Like [TestSolver], it makes all its calls in this process.
//
// It tries the games of YUTDIFF_DICE, then those of [Test], and then the inputs in
// an order that spreads over all of them, so that a wrong solver fails early. That
// failure is diagnosed and shrunk. The first shard also makes enough calls in a
// row for a counter of 16 bits to come round.
func (s *Sweep) Run(ctx context.Context) error {
	s.prepare()
	return public(s.last.Prove(ctx, fresh.Site{}))
}

func (s *Sweep) prepare() {
	s.last = engine.Sweep{Solver: engine.Solver(s.Solver), Jobs: s.Jobs, Shard: s.Shard, Shards: s.Shards, Progress: s.Progress}
}

// Checked is how many inputs of the shard the last Run or Test covered.
func (s *Sweep) Checked() int { return s.last.Checked() }

// Slowest returns the inputs that took longest, slowest first, after a Run or a
// Test that passed. Each was timed several times and its best time kept, so that a
// pause of the machine is not blamed on the solver.
func (s *Sweep) Slowest() []Result { return resultsOf(s.last.Slowest()) }

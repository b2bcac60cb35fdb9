package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// Prove runs a function on all 9,765,625 ten-dice inputs. It returns nil only if
// every one was answered, and rightly. Otherwise it is like [TestSolver]: solve is
// called from one goroutine at a time, and the first failure is a [*Failure].
//
//	func TestEveryInput(t *testing.T) { require.NoError(t, harness.Prove(solve)) }
//
// Each microsecond that solve takes adds ten seconds. If the time limit of go
// test would cut the proof short, Prove says so within seconds. A [Sweep] can use
// several cores or machines, and names the slowest inputs.
func Prove(solve func(dice []int) int) error {
	sweep := Sweep{Solver: tenDiceSolver(solve)}
	return sweep.Run(context.Background())
}

// A Sweep runs a solver on every ten-dice input, or on one shard of them.
// Only Solver is required.
type Sweep struct {
	Solver Solver
	Jobs   int // how many calls may run at once; one if zero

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

	checked int
	slowest []Result
}

// Run returns nil only if every input of the shard, from Resume on, was answered
// rightly. Otherwise it returns the first failure as a [*Failure], or an error that
// says why it stopped, or both joined.
//
// Unless Failed is set, it tries the games of YUTDIFF_DICE, then the suite, and
// then the inputs in an order that spreads over all of them, so that a wrong
// solver fails early. That failure is diagnosed and shrunk.
func (s *Sweep) Run(ctx context.Context) error {
	site := fresh.CallSite()
	if fresh.IsChild() {
		fresh.Serve(site, s.Solver.Solve, s.Solver.Timeout)
		return nil
	}
	if fresh.FromContext(ctx).Command == nil {
		ctx = callerAt(site).inContext(ctx)
	}
	s.checked, s.slowest = 0, nil
	shard, err := s.shard()
	if err != nil {
		return err
	}
	s.checked = s.Resume
	return newSweeper(s, shard).run(ctx)
}

// Checked is how many inputs of the shard the last Run covered, Resume included.
func (s *Sweep) Checked() int { return s.checked }

// Slowest returns the inputs that took longest, slowest first, after a Run that
// returned nil. Each was timed several times and its best time kept, so that a
// pause of the machine is not blamed on the solver.
func (s *Sweep) Slowest() []Result { return s.slowest }

// shard also checks the other fields.
func (s *Sweep) shard() (game.Shard, error) {
	shard := game.Shard{Index: s.Shard, Count: s.Shards}
	if shard == (game.Shard{}) {
		shard = game.Shard{Index: 1, Count: 1}
	}
	if !shard.Valid() {
		return shard, fmt.Errorf("there is no shard %v: Shard runs from 1 to Shards", shard)
	}
	if s.Resume != 0 && s.Failed == nil {
		return shard, fmt.Errorf("cannot resume after %d inputs without Failed, since only a count takes them in order", s.Resume)
	}
	if s.Resume < 0 || s.Resume > shard.Size() {
		return shard, fmt.Errorf("cannot resume after %d inputs: the shard has %d", s.Resume, shard.Size())
	}
	if reason := s.Solver.declines(game.InputDice); reason != nil {
		return shard, fmt.Errorf("%s cannot be swept, since the inputs have ten dice: %w", s.Solver.Name, reason)
	}
	return shard, nil
}

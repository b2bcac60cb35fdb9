package engine

import (
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// A pace is how fast a sweep is going. It leaves out the longest round, in which
// a solver may have built its tables.
type pace struct {
	all, longest stint
	spent        time.Duration // on every round, those that say nothing of the pace included
}

type stint struct {
	calls   int
	elapsed time.Duration
}

func (p *pace) add(calls int, elapsed time.Duration) {
	p.all.calls += calls
	p.all.elapsed += elapsed
	if elapsed > p.longest.elapsed {
		p.longest = stint{calls, elapsed}
	}
}

// usual is every round but the longest.
func (p pace) usual() stint {
	return stint{p.all.calls - p.longest.calls, p.all.elapsed - p.longest.elapsed}
}

func (p pace) timeFor(inputs int) time.Duration {
	known := p.usual()
	if known.calls == 0 {
		known = p.all
	}
	perInput := float64(known.elapsed) / float64(max(known.calls, 1))
	return time.Duration(perInput * float64(inputs))
}

// checkDeadline returns an error once it is clear that go test will not wait
// for the inputs that are left. A narrow miss is clear only near the end.
func (p pace) checkDeadline(deadline time.Time, shard game.Shard, left int) error {
	const settled = 2 * time.Second // by when an estimate can be trusted
	if deadline.IsZero() || left == 0 || p.usual().calls == 0 {
		return nil
	}
	available, needed := time.Until(deadline), p.timeFor(left)
	farTooLong := p.spent-p.longest.elapsed >= settled && needed > available+available/4
	aboutToBeCut := available < settled && needed > available
	if !farTooLong && !aboutToBeCut {
		return nil
	}
	// The advice leaves half as much again, since a machine's speed drifts.
	whole := p.timeFor(shard.Size())
	ample := whole + whole/2
	limit, _ := time.ParseDuration(fresh.TestFlag("timeout")) // where there is a deadline, go test has set it
	used := limit - available
	shards := min(shard.Count*int(ample/max(limit, 1)+1), game.NumInputs)
	return fmt.Errorf("they need about %v, and go test stops at %v.\n"+
		"Allow more with the flag -timeout %v, or run each of %d shards in a go test of its own:\n"+
		"  sweep := harness.Sweep{Solver: solver, Shard: i, Shards: %[4]d} // i from 1; Jobs uses more cores\n"+
		"  sweep.Test(t)",
		whole.Round(time.Second), limit, (used+ample).Truncate(time.Minute)+time.Minute, shards)
}

package engine

import (
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// processBegan is about when go test started to count towards its time limit.
var processBegan = time.Now()

// A pace is how fast a sweep is going.
type pace struct {
	began     time.Time
	calls     int
	testLimit time.Duration // the -timeout of go test, or 0 if there is none
}

func startPace() pace {
	p := pace{began: time.Now()}
	// The limit holds for tests, and is lifted before benchmarks run.
	if !fresh.CurrentTest().IsBenchmark() {
		p.testLimit, _ = time.ParseDuration(fresh.TestFlag("timeout"))
	}
	return p
}

func (p pace) timeFor(inputs int) time.Duration {
	perInput := float64(time.Since(p.began)) / float64(max(p.calls, 1))
	return time.Duration(perInput * float64(inputs))
}

// checkTestDeadline returns an error once it is clear that go test will not wait
// for the inputs that are left. A narrow miss is clear only near the end.
func (p pace) checkTestDeadline(shard game.Shard, left int) error {
	const settled = 2 * time.Second // by when an estimate can be trusted
	if p.testLimit <= 0 || left == 0 {
		return nil
	}
	available := p.testLimit - time.Since(processBegan)
	needed := p.timeFor(left)
	farTooLong := time.Since(p.began) >= settled && needed > available+available/4
	aboutToBeCut := available < settled && needed > available
	if !farTooLong && !aboutToBeCut {
		return nil
	}
	// The advice leaves half as much again, since a machine's speed drifts.
	whole := p.timeFor(shard.Size())
	ample := whole + whole/2
	shards := min(shard.Count*int(ample/p.testLimit+1), game.NumInputs)
	return fmt.Errorf("they need about %v, and go test stops at %v.\n"+
		"Allow more with go test -timeout %v, or run each of %d shards in a go test of its own:\n"+
		"  sweep := harness.Sweep{Solver: solver, Shard: i, Shards: %[4]d} // i from 1; Jobs uses more cores\n"+
		"  err := sweep.Run(t.Context())",
		whole.Round(time.Second), p.testLimit, (time.Since(processBegan)+ample).Truncate(time.Minute)+time.Minute, shards)
}

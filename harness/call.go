package harness

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

var errGoexit = errors.New("the goroutine exited")

// RunAll is Run for many valid games whose answers are known: wants[i] is the
// answer to games[i]. It adds almost nothing to the cost of a fast solver.
//
// The games run one at a time, in order. There are fewer results than games if
// ctx is done, or if a call overruns Timeout, since that call is still running.
func (s Solver) RunAll(ctx context.Context, games [][]int, wants []int) []Result {
	c := &calls{Solver: s, games: games, wants: wants, results: make([]Result, 0, len(games)), done: make(chan struct{})}
	go c.work(ctx)
	if s.Timeout < 0 {
		<-c.done
		return c.results
	}
	return c.watch()
}

// calls is the guarded call: the one place where Solve is called, timing aside.
// One goroutine makes the calls, so that a panic or a hang takes only that one.
type calls struct {
	Solver
	games [][]int
	wants []int
	done  chan struct{}

	mu        sync.Mutex
	results   []Result
	abandoned bool // a call overran, and the results have been handed over
}

// work makes the calls that have no result yet.
func (c *calls) work(ctx context.Context) {
	var current Result
	calling := false
	defer func() {
		if calling { // Solve panicked, or left by runtime.Goexit, as t.FailNow does
			current.Outcome, current.Err = Panicked, errGoexit
			if value := recover(); value != nil {
				current.Err, current.stack = fmt.Errorf("%v", value), debug.Stack()
			}
			if c.add(&current) {
				go c.work(ctx)
			}
		}
	}()
	for i, last := len(c.results), clock(); i < len(c.games) && ctx.Err() == nil; i++ {
		current = Result{Solver: c.Name, Dice: c.games[i], Want: c.wants[i], Outcome: Skipped, Err: c.declines(len(c.games[i]))}
		if current.Err == nil {
			calling = true
			current.judge(c.Solve(slices.Clone(current.Dice)))
			calling = false
			now := clock()
			current.Elapsed, last = now-last, now
		}
		if !c.add(&current) {
			return
		}
	}
	close(c.done)
}

func (c *calls) add(r *Result) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.abandoned {
		c.results = append(c.results, *r)
	}
	return !c.abandoned
}

// watch waits for the calls, and gives up on one that overruns. It counts ticks
// and not time, so that a process that was suspended sees no time-out on waking.
func (c *calls) watch() []Result {
	const ticksToTimeout = 10
	ticker := time.NewTicker(max(c.timeout()/ticksToTimeout, 1))
	defer ticker.Stop()
	for finished, ticks := 0, 0; ; {
		select {
		case <-c.done:
			return c.results
		case <-ticker.C:
		}
		c.mu.Lock()
		if ticks++; len(c.results) > finished {
			finished, ticks = len(c.results), 0
		}
		c.abandoned = ticks >= ticksToTimeout && finished < len(c.games)
		c.mu.Unlock()
		if c.abandoned {
			return append(c.results, Result{
				Solver: c.Name, Dice: c.games[finished], Want: c.wants[finished], Elapsed: c.timeout(),
				Outcome: TimedOut, Err: fmt.Errorf("%w (%v)", ErrTimeout, c.timeout()),
			})
		}
	}
}

// Package call is the one place where a solver is called and its answer judged.
// A call is guarded: a panic or a hang becomes an error, and takes nothing with it.
package call

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"
)

// A Func answers a game.
type Func = func(dice []int) (int, error)

// DefaultTimeout is the limit on a call whose solver sets none.
const DefaultTimeout = 10 * time.Second

// Each calls solve on a copy of each game, in order, and times each call. There
// are fewer replies than games if ctx is done, after an [Exit], or if a call overruns, since
// that call is still running. A timeout of zero is the default, and a negative one is none.
func Each(ctx context.Context, solve Func, timeout time.Duration, games [][]int) []Reply {
	b := NewBatch(games)
	b.timeEach = true
	return b.Run(ctx, solve, timeout)
}

// Impatiently is Each for a caller that must not wait. Once ctx is done, it leaves
// the running call to itself, and that call gets no reply. It makes no copy of the games.
func Impatiently(ctx context.Context, solve Func, timeout time.Duration, games [][]int) []Reply {
	b := batchOf(games)
	b.timeEach, b.giveUp = true, ctx.Done()
	return b.Run(ctx, solve, timeout)
}

// UntilWrong is Each for a caller that has no use for the calls after a failure.
// wants[i] is the answer to games[i].
func UntilWrong(ctx context.Context, solve Func, timeout time.Duration, games [][]int, wants []int) []Reply {
	b := NewBatch(games)
	b.timeEach, b.wants = true, wants
	return b.Run(ctx, solve, timeout)
}

// ImpatientlyUntilWrong is Impatiently on copies of the games, up to the first failure.
func ImpatientlyUntilWrong(ctx context.Context, solve Func, timeout time.Duration, games [][]int, wants []int) []Reply {
	b := NewBatch(games)
	b.timeEach, b.wants, b.giveUp = true, wants, ctx.Done()
	return b.Run(ctx, solve, timeout)
}

// A Batch is Each in two steps, for a caller that times the whole. NewBatch does
// the copying, and Run reads no clock, so it adds only nanoseconds to a call.
type Batch struct {
	games    [][]int
	replies  []Reply
	timeEach bool
	wants    []int // if set, the calls end with the first that fails
	done     chan struct{}
	giveUp   <-chan struct{} // or nil
	// goroutine is how a stack dump heads the goroutine that makes the calls.
	goroutine atomic.Pointer[string]
	// finished counts the replies that are ready, or is abandoned.
	finished atomic.Int64
}

// abandoned tells the calling goroutine that nobody waits for it any more.
const abandoned = -1

// NewBatch prepares calls on copies of the games, which a solver may change or keep.
func NewBatch(games [][]int) *Batch { return batchOf(copiesOf(games)) }

func batchOf(games [][]int) *Batch {
	return &Batch{games: games, replies: make([]Reply, len(games)), done: make(chan struct{})}
}

func copiesOf(games [][]int) [][]int {
	copies, dice := make([][]int, len(games)), slices.Concat(games...)
	for i, game := range games {
		n := len(game)
		copies[i], dice = dice[:n:n], dice[n:]
	}
	return copies
}

// Run makes the calls. A Batch can be run once.
func (b *Batch) Run(ctx context.Context, solve Func, timeout time.Duration) []Reply {
	go b.callFrom(ctx, solve, 0)
	return b.watch(cmp.Or(timeout, DefaultTimeout))
}

// callFrom makes the calls from one on. After a panic, another goroutine goes on
// with the next. After an [Exit] none does, since each would be logged to a test.
func (b *Batch) callFrom(ctx context.Context, solve Func, next int) {
	b.goroutine.Store(new(goroutineHeading()))
	returned := false
	defer func() {
		if !returned {
			panicked := recover()
			if b.record(next, Reply{Err: unwindingError(panicked)}) && panicked != nil {
				go b.callFrom(ctx, solve, next+1)
				return
			}
		}
		close(b.done)
	}()

	began := clock()
	for ; next < len(b.games) && ctx.Err() == nil; next++ {
		var reply Reply
		reply.Answer, reply.Err = solve(b.games[next])
		if b.timeEach {
			now := clock()
			reply.Elapsed = now - began
			began = now
		}
		if !b.record(next, reply) {
			break
		}
	}
	returned = true
}

// record stores a reply, and reports whether to go on.
func (b *Batch) record(i int, reply Reply) bool {
	b.replies[i] = reply
	isAwaited := b.finished.CompareAndSwap(int64(i), int64(i+1))
	return isAwaited && (b.wants == nil || reply.IsRight(b.wants[i]))
}

// watch waits for the calls, and gives up on one that overruns. It counts ticks
// and not time, so that a process that was suspended sees no time-out on waking.
func (b *Batch) watch(timeout time.Duration) []Reply {
	const ticksToTimeout = 10
	var tick <-chan time.Time
	if timeout > 0 {
		ticker := time.NewTicker(max(timeout/ticksToTimeout, 1))
		defer ticker.Stop()
		tick = ticker.C
	}
	var running int64 // the call that was running at the last tick
	ticks := 0
	for {
		select {
		case <-b.done:
			return b.replies[:b.finished.Load()]
		case <-b.giveUp:
			return slices.Clone(b.replies[:b.finished.Swap(abandoned)])
		case <-tick:
			ticks++
		}
		if finished := b.finished.Load(); finished > running {
			running, ticks = finished, 0
		}
		overran := ticks >= ticksToTimeout && int(running) < len(b.games)
		if overran && !b.isDone() && b.finished.CompareAndSwap(running, abandoned) {
			// The call may yet write its reply, so the caller gets a copy.
			replies := slices.Clone(b.replies[:running])
			overrun := &Overrun{Limit: timeout, Stack: stackOf(b.goroutine.Load())}
			return append(replies, Reply{Err: overrun, Elapsed: timeout})
		}
	}
}

func (b *Batch) isDone() bool {
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

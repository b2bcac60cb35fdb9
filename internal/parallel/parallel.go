// Package parallel spreads numbered tasks over a fixed number of goroutines.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// While calls task for 0, 1, ... n-1 on up to jobs goroutines, and starts no
// more tasks once one has returned false. It returns how many were started:
// those are the first ones, and all of them have finished. If a task panics, so
// does While, on the caller's goroutine, where it can be recovered.
func While(n, jobs int, task func(i int) bool) int {
	var (
		next     atomic.Int64
		stopped  atomic.Bool
		panicked atomic.Pointer[taskPanic]
		workers  sync.WaitGroup
	)
	work := func() {
		for !stopped.Load() {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			if !task(i) {
				stopped.Store(true)
			}
		}
	}
	guarded := func() {
		defer func() {
			if value := recover(); value != nil {
				stopped.Store(true)
				panicked.CompareAndSwap(nil, &taskPanic{fmt.Sprint(value), debug.Stack()})
			}
		}()
		work()
	}
	for range min(jobs, n) - 1 {
		workers.Go(guarded)
	}
	guarded()
	workers.Wait()
	if p := panicked.Load(); p != nil {
		panic(p)
	}
	return min(n, int(next.Load()))
}

// A taskPanic keeps the stack of the goroutine that panicked.
type taskPanic struct {
	value string
	stack []byte
}

func (p *taskPanic) Error() string { return p.value + "\n" + string(p.stack) }

// Each calls task for 0, 1, ... n-1 on up to jobs goroutines.
func Each(n, jobs int, task func(i int)) {
	While(n, jobs, func(i int) bool {
		task(i)
		return true
	})
}

// Map returns f of each item, in order, computed on up to jobs goroutines.
func Map[In, Out any](items []In, jobs int, f func(In) Out) []Out {
	results := make([]Out, len(items))
	Each(len(items), jobs, func(i int) { results[i] = f(items[i]) })
	return results
}

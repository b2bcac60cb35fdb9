// Package parallel spreads numbered tasks over a fixed number of goroutines.
package parallel

import (
	"sync"
	"sync/atomic"
)

// While calls task for 0, 1, ... n-1 on up to jobs goroutines, and starts no
// more tasks once one has returned false. It returns how many were started:
// those are the first ones, and all of them have finished.
func While(n, jobs int, task func(i int) bool) int {
	var (
		next    atomic.Int64
		stopped atomic.Bool
		workers sync.WaitGroup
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
	for range min(jobs, n) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return min(n, int(next.Load()))
}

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

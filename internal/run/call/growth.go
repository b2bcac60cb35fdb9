package call

import "time"

// Work that is bound by time goes in batches. They start small, so that the pace is known before much depends on it.
const (
	FirstBatch = 2
	Growth     = 8 // a batch is at most so many times as large as the work that gave its pace
)

// NextBatch returns how many games should fill the time allowed, after some have taken elapsed. It is at least one.
func NextBatch(games int, elapsed, allowed time.Duration) int {
	fitting := float64(games) * float64(allowed) / float64(elapsed+1)
	return int(max(min(fitting, float64(Growth*games)), 1))
}

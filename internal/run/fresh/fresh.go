// Package fresh calls a solver in a new process, where no earlier call has left
// anything behind. Only that can show whether a failure will be seen again by
// whoever runs its replay.
//
// The new process is this executable again, with flags that select one test. The
// parent sends it a request on standard input. The child goes about its business
// until it comes to the [Site] that the request names. There it plays the games,
// and prints how they ended. Then it runs on to its end, so every clean-up happens.
package fresh

import (
	"context"

	"github.com/yutdiff/yutdiff/internal/run/call"
)

// An Origin says where a solver comes from, so that it can be started again.
// With the zero Origin, a solver is called only in this process.
type Origin struct {
	// Run plays games in one new process, up to the first failure. It returns nil
	// if the process did not come to the solver.
	Run func(ctx context.Context, games [][]int) *Ending
	// Rerun, if set, lets a new process do all that this one did with the solver.
	// It returns the first failure, or nil.
	Rerun func(ctx context.Context) *Ending

	// Command returns the replay of some games. With no games, it is the command for what Rerun does.
	Command func(games [][]int) string
	// FirstCommand, if set, returns the run that is going on, with whatever else that runs.
	FirstCommand func() string
}

// An Ending is the last call that a fresh process made to a solver.
type Ending struct {
	Calls int // this one included
	Dice  []int
	Reply call.Reply
}

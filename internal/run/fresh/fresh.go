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
// The zero Origin is that of a solver whose calls are independent, as a program's runs are.
type Origin struct {
	// Run plays games in one new process, up to the first failure. It returns an
	// ending for each time that the process came to a solver that may be this one.
	Run func(ctx context.Context, games [][]int) []Ending
	// Rerun, if set, lets a new process do all that this one did with the solver,
	// and returns its failures.
	Rerun func(ctx context.Context) []Ending

	// Command returns the replay of some games. With no games, it is the command
	// for what Rerun does. It is empty outside a test.
	Command func(games [][]int) string
	// FirstCommand is the run that is going on, with whatever else that runs.
	FirstCommand string

	// The rest is for a caller that did not name its test.
	IsGuess bool
	// Within returns the origin in one subtest, which an Ending has named.
	Within func(test string) Origin
	// Patient is the same origin, in a process where the test's other checks do
	// their work. That takes longer, but a test that stops at an error gets further.
	Patient *Origin
}

// An Ending is the last call that a fresh process made to a solver.
type Ending struct {
	Test  string // that came to the solver, if the process was asked to say
	Calls int    // this one included
	Dice  []int
	Reply call.Reply
}

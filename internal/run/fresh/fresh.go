// Package fresh calls a solver in a new process, where no earlier call has left
// anything behind. Only that can show whether a failure will be seen again by
// whoever runs its replay.
//
// The new process is this executable again. The parent sends it a request on
// standard input. The child goes about its business until it comes to the solver
// that the request names, and prints that solver's replies.
package fresh

import (
	"context"

	"github.com/yutdiff/yutdiff/internal/run/call"
)

// MostEarlier is how many games before a failure are kept, to look among for its cause.
const MostEarlier = 4096

// An Origin says where a solver comes from, so that it can be started again.
type Origin struct {
	// Run calls the solver on games, in order, in one new process. There are no
	// replies if the solver could not be reached. It is nil if that may not be tried.
	Run func(ctx context.Context, games [][]int) []call.Reply
	// Namesakes, if set, gives the replies to one game of every solver that Run
	// could mistake for this one, such as those of parallel subtests.
	Namesakes func(ctx context.Context, dice []int) []call.Reply
	// Command returns the replay of a sequence of games.
	Command func(games [][]int) string
	// Earlier holds the games that the solver was given before the failure, if
	// whoever explains the failure has not seen them.
	Earlier [][]int
}

type originKey struct{}

// NewContext returns a context in which harness.Search knows its solver's origin.
func NewContext(ctx context.Context, origin Origin) context.Context {
	return context.WithValue(ctx, originKey{}, origin)
}

// FromContext returns the origin that ctx carries, or the zero Origin.
func FromContext(ctx context.Context) Origin {
	origin, _ := ctx.Value(originKey{}).(Origin)
	return origin
}

// WithEarlier returns a context whose origin has these earlier games.
func WithEarlier(ctx context.Context, earlier [][]int) context.Context {
	origin := FromContext(ctx)
	origin.Earlier = earlier
	return NewContext(ctx, origin)
}

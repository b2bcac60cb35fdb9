package fresh

import (
	"context"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A Site is where a solver meets the harness in this executable.
type Site struct {
	Test   string // as t.Name gives it
	Solver string // tells it from the other solvers of its test

	// IsLong marks a test that takes minutes. Its replay has -v, without which go test shows nothing until the end.
	IsLong bool
}

// Origin says how to come to the site again. Outside a test, that cannot be done.
func (s Site) Origin() Origin {
	if s.Test == "" || !isTestBinary() {
		return Origin{}
	}
	return Origin{
		Run: func(ctx context.Context, games [][]int) *Ending {
			return start(ctx, s.arguments(), request{Site: s, Games: game.StreaksOf(games)})
		},
		Rerun: func(ctx context.Context) *Ending {
			return start(ctx, s.arguments("count"), request{Site: s})
		},
		Command:      s.Command,
		FirstCommand: firstCommand,
	}
}

// arguments lead a child to the site, and pass on some more flags of go test.
func (s Site) arguments(more ...string) []string {
	flags := []string{"-test.run=" + Pattern(s.Test)}
	if isBenchmark(s.Test) {
		flags = []string{"-test.run=^$", "-test.benchtime=1x", "-test.bench=" + Pattern(s.Test)}
	}
	for _, name := range append(more, "short", "cpu", "skip", "paniconexit0") {
		flags = append(flags, "-test."+name+"="+TestFlag(name))
	}
	return slices.Concat(flags, ownArguments())
}

// OfExecutable returns the origin of a solver that this executable serves as
// soon as it starts, at a Site without a test. It has no commands yet.
func OfExecutable(solver string) Origin {
	return Origin{Run: func(ctx context.Context, games [][]int) *Ending {
		return start(ctx, nil, request{Site: Site{Solver: solver}, Games: game.StreaksOf(games)})
	}}
}

package fresh

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// A Site is where a solver meets the harness in this executable.
type Site struct {
	solver  string // tells it from the other solvers of its test
	test    string // as t.Name gives it
	isGuess bool   // the caller gave no test, so test is what its stack suggests, or empty
}

// At returns the site of a solver in a test, a benchmark or a fuzz target.
func At(test, solver string) Site { return Site{solver: solver, test: test} }

// Unnamed returns the site of a caller that does not say which test it is in. The
// solver is known by its name and by the code of its function.
func Unnamed[F call.Func | func([]int) int](name string, solve F) Site {
	function := runtime.FuncForPC(reflect.ValueOf(solve).Pointer())
	return Site{solver: name + " " + function.Name(), isGuess: true}
}

// IsBenchmark reports whether the site is in one. Like Origin, it must be called on the caller's goroutine.
func (s Site) IsBenchmark() bool { return isBenchmark(s.located().test) }

func (s Site) located() Site {
	if s.isGuess && s.test == "" {
		s.test = ownTest()
	}
	return s
}

// Origin says how to come to the site again.
func (s Site) Origin() Origin {
	s = s.located()
	origin := s.origin(playOnly)
	if s.isGuess {
		origin.Patient = new(s.origin(shortWork))
	}
	return origin
}

func (s Site) origin(others work) Origin {
	origin := Origin{
		Run:     func(context.Context, [][]int) []Ending { return nil },
		Command: func([][]int) string { return "" },
		IsGuess: s.isGuess,
	}
	if !isTestBinary() {
		return origin
	}
	origin.FirstCommand = firstCommand()
	origin.Command = func(games [][]int) string { return Command(s.test, games) }

	selected := s.selection()
	if selected == nil || IsFuzzWorker() { // a worker has no time for more processes
		return origin
	}
	origin.Run = func(ctx context.Context, games [][]int) []Ending {
		return s.ask(ctx, selected, request{Games: game.StreaksOf(games), Work: others})
	}
	origin.Rerun = func(ctx context.Context) []Ending {
		return s.ask(ctx, append(selected, "-test.count="+TestFlag("count")), request{Work: allWork})
	}
	if s.isGuess {
		origin.Within = func(test string) Origin {
			s := s
			s.test = test
			return s.origin(others)
		}
	}
	return origin
}

// selection returns the flags that lead a child to the site, or nil if its test is not known.
func (s Site) selection() []string {
	tests := []string{s.test}
	if s.test == "" {
		tests = runningTests()
	}
	if len(tests) == 0 {
		return nil
	}
	var patterns []string
	for _, test := range tests {
		pattern := Pattern(test)
		// A guess is a top-level test, and subtests that the user left out stay out.
		if _, subtests, chosen := strings.Cut(TestFlag("run"), "/"); chosen && !strings.Contains(test, "/") {
			pattern += "/" + subtests
		}
		patterns = append(patterns, pattern)
	}
	pattern := strings.Join(patterns, "|")
	flags := []string{"-test.run=" + pattern}
	if isBenchmark(tests[0]) {
		flags = []string{"-test.run=^$", "-test.benchtime=1x", "-test.bench=" + pattern}
	}
	if s.isGuess {
		// The testing package then runs one subtest at a time, and announces each.
		flags = append(flags, "-test.v=test2json", "-test.parallel=1")
	}
	for _, name := range []string{"short", "cpu", "skip", "paniconexit0"} {
		flags = append(flags, "-test."+name+"="+TestFlag(name))
	}
	return slices.Clip(flags)
}

// OfExecutable returns the origin of a solver that this executable serves as
// soon as it starts, at At("", solver). It has no commands yet.
func OfExecutable(solver string) Origin {
	return Origin{Run: func(ctx context.Context, games [][]int) []Ending {
		return start(ctx, nil, request{Solver: solver, Games: game.StreaksOf(games)})
	}}
}

func (s Site) ask(ctx context.Context, flags []string, r request) []Ending {
	r.Solver = s.solver
	if !s.isGuess {
		r.Test = s.test
	}
	return start(ctx, slices.Concat(flags, ownArguments()), r)
}

// ThisProcess returns the origin of a solver that is not to be started again.
func ThisProcess() Origin { return Origin{Command: Site{}.origin(playOnly).Command} }

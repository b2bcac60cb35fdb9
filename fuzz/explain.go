package fuzz

import (
	"context"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

func (t target) siteOf(e *entrant) fresh.Site { return fresh.Site{Test: t.name, Solver: e.subtest} }

// explain adds the advice that holds only for a fuzz target. It takes the name of the
// corpus file that will hold the failure's games, if there is one.
func (t target) explain(found finding, file string) (failure *engine.Failure, report string) {
	e := found.solver
	origin := t.siteOf(e).Origin()
	origin.Rerun = nil // no run of the fuzzer is like another
	origin.Command = func(games [][]int) string {
		// The games of the variable are played with whichever input comes first.
		command := fresh.Site{Test: t.name + "/seed#0/" + e.subtest}.Command(games)
		switch {
		case games != nil && len(command) <= fresh.LongestCommand:
			return command
		case file != "":
			return fresh.Site{Test: t.name + "/" + file + "/" + e.subtest}.Command(nil)
		case games == nil:
			return origin.FirstCommand()
		}
		return command
	}
	failure = e.search.Explain(context.Background(), found.Sighting, origin)
	report = failure.Error()
	if found.Past.Calls == 0 && failure.Result.FirstRun().Outcome == engine.TimedOut {
		report += "\nThis was its first call. If that builds a table, warm up: call the solver once before fuzz.Run."
	}
	return failure, report
}

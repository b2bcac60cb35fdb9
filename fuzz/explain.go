package fuzz

import (
	"context"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

func (t target) siteOf(e *entrant) fresh.Site { return fresh.At(t.name, e.subtest) }

// An explanation is a failure, with advice that holds only for a fuzz target.
type explanation struct {
	*engine.Failure
	wasFirstCall bool
}

func (e explanation) Error() string {
	if e.wasFirstCall && e.Result.FirstRun().Outcome == engine.TimedOut {
		return e.Failure.Error() + "\nThis was its first call. If that builds a table, warm up: call the solver once before fuzz.Run."
	}
	return e.Failure.Error()
}

// explain takes the name of the corpus file that will hold the failure's games, if there is one.
func (t target) explain(found finding, file string) explanation {
	e := found.solver
	origin := t.siteOf(e).Origin()
	origin.Rerun = nil // no run of the fuzzer is like another
	origin.Command = func(games [][]int) string {
		// The games of the variable are played with whichever input comes first.
		command := fresh.Command(t.name+"/seed#0/"+e.subtest, games)
		switch {
		case games != nil && len(command) <= fresh.LongestCommand:
			return command
		case file != "":
			return fresh.Command(t.name+"/"+file+"/"+e.subtest, nil)
		case games == nil:
			return origin.FirstCommand
		}
		return command
	}
	search := engine.Search{Solver: e.Solver, Shrink: true, Diagnose: true}
	return explanation{search.Explain(context.Background(), found.Sighting, origin), found.Past.Calls == 0}
}

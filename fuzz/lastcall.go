package fuzz

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/history"
	"github.com/yutdiff/yutdiff/internal/run/journal"
)

// findIn returns the failure that the workers' journals show, or nil.
func (t target) findIn(records []journal.Record, fuzzerFailed bool) *finding {
	var cutOff []journal.Entry
	for _, record := range records {
		entry := record.Last
		if entry != nil && entry.Reply != nil {
			return t.findingOf(*entry, *entry.Reply)
		}
		if entry != nil {
			cutOff = append(cutOff, *entry)
		}
	}
	ended := time.Now()
	for _, entry := range cutOff {
		if found := t.judgeCutOff(entry, ended.Sub(entry.TurnBegan), fuzzerFailed); found != nil {
			return found
		}
	}
	return nil
}

func (t target) findingOf(entry journal.Entry, reply call.Reply) *finding {
	e := t.solvers[entry.Solver]
	return &finding{Sighting: engine.Sighting{Result: e.Judge(entry.Dice, reply), Past: entry.Past}, solver: e}
}

// judgeCutOff says what came of a call that its worker did not outlive. The call
// ended the process, or the fuzzer killed it for still running when time was up.
// It returns nil only if the call is just as slow, and right, after the same games.
//
// That the fuzzer has failed proves nothing, since Go sometimes takes the end of -fuzztime for an error.
func (t target) judgeCutOff(entry journal.Entry, stuckFor time.Duration, fuzzerFailed bool) *finding {
	// The fuzzer waits a second or two before it kills a worker.
	const killedAfter, slow = 900 * time.Millisecond, 200 * time.Millisecond
	death := call.Reply{Err: call.DeathWith(entry.Output)}
	if stuckFor < killedAfter {
		return t.findingOf(entry, death)
	}
	e := t.solvers[entry.Solver]
	fmt.Printf("fuzz: the last call of %s was cut off; replaying it after %s\n", e.Name, lang.Count("%d earlier games", len(entry.Past.Games)))
	games := append(slices.Clone(entry.Past.Games), entry.Dice)
	ending := t.siteOf(e).Origin().Run(context.Background(), games)
	if ending != nil && e.Judge(ending.Dice, ending.Reply).Failed() {
		entry.Dice, entry.Past = ending.Dice, history.Of(games[:ending.Calls-1])
		return t.findingOf(entry, ending.Reply)
	}
	if ending != nil && ending.Reply.Elapsed > slow {
		return nil
	}
	if fuzzerFailed {
		return t.findingOf(entry, death)
	}
	return t.findingOf(entry, call.Reply{Err: &call.Overrun{Limit: stuckFor.Round(time.Second)}})
}

package fuzz

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/journal"
)

// journalsVariable tells the workers in which folder to keep their journals.
const journalsVariable = "YUTDIFF_FUZZ"

// coordinate runs in the process that starts the fuzzer's workers. Unlike them,
// it has no ten-second limit, so the explaining is done here.
func coordinate(f *testing.F, t target) {
	f.Helper()
	folder := readFolder(f.Name())
	for _, file := range folder.files() {
		data, err := corpus.Bytes(file)
		if err != nil {
			continue // the fuzzer reports a file that it cannot read
		}
		if found := t.checkSaved(data); found != nil {
			f.Fatal(t.explain(*found))
		}
	}

	if err := stopMinimizing(); err != nil {
		f.Fatal(err)
	}
	journals := f.TempDir()
	f.Setenv(journalsVariable, journals)
	f.Fuzz(func(*testing.T, []byte) {}) // only workers call it

	// The fuzzer forgets whatever happens after its time is up, so the journals have the last word.
	entries, err := journal.ReadAll(journals)
	if err != nil {
		f.Error(err)
	}
	if found := t.findIn(entries, f.Failed()); found != nil {
		report(f, t, folder, *found)
	}
}

// stopMinimizing keeps the fuzzer from minimizing, during which it tries no new game.
func stopMinimizing() error {
	const name = "test.fuzzminimizetime"
	if flag.Set(name, "0s") == nil {
		return nil
	}
	// Once the user has set this flag, it refuses zero. One run is the least that it takes.
	return flag.Set(name, "1x")
}

// findIn returns the failure that the workers' journals show, or nil.
func (t target) findIn(entries []journal.Entry, fuzzerFailed bool) *finding {
	for _, entry := range entries {
		if entry.Reply != nil {
			return t.findingOf(entry, *entry.Reply)
		}
	}
	for _, entry := range entries {
		if reply, failed := t.lastReply(entry, fuzzerFailed); failed {
			return t.findingOf(entry, reply)
		}
	}
	return nil
}

func (t target) findingOf(entry journal.Entry, reply call.Reply) *finding {
	e := t.solvers[entry.Solver]
	return &finding{Result: e.judge(entry.Dice, reply), solver: e, earlier: entry.Earlier}
}

// lastReply says what came of a call that its worker did not outlive. The call
// ended the process, or the fuzzer killed it for still running when time was up.
func (t target) lastReply(entry journal.Entry, fuzzerFailed bool) (reply call.Reply, failed bool) {
	// The fuzzer waits a second or two before it kills a worker.
	const killedAfter, slow = 900 * time.Millisecond, 200 * time.Millisecond
	e := t.solvers[entry.Solver]
	stuckFor := time.Since(entry.TurnBegan)
	alone := t.origin(e).Run(context.Background(), [][]int{entry.Dice})
	if len(alone) > 0 && e.judge(entry.Dice, alone[0]).Failed() {
		return alone[0], true
	}
	if fuzzerFailed || stuckFor < killedAfter {
		return call.Reply{Err: call.DeathWith(entry.Output)}, true
	}
	isMerelySlow := len(alone) > 0 && alone[0].Elapsed > slow
	return call.Reply{Err: &call.Overrun{Limit: stuckFor.Round(time.Second)}}, !isMerelySlow
}

// report saves and shows the failure before it explains it, since explaining
// calls the solver in this process, which that may end.
func report(f *testing.F, t target, folder folder, found finding) {
	f.Helper()
	path, err := folder.claim(found.Dice)
	if err == nil {
		err = save(path, [][]int{found.Dice})
	}
	fmt.Printf("fuzz: explaining %v\n", found.Result)

	failure := t.explain(found)
	if err == nil {
		err = save(path, append(slices.Clone(failure.Earlier), failure.Result.Dice))
	}
	f.Error(failure)
	if err != nil {
		f.Error(err)
		return
	}
	f.Log("saved as", path)
}

package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// Programs judges the programs of one command.
type Programs struct {
	Options
	NoHistory  bool
	Rank       bool // right programs come first, the fastest at the top
	Replay     func(arguments []string, dice []int) string
	BatchSweep func(arguments []string) string // returns the command that proves a program
	Note       func(string)
	// Judged, if set, is told of each verdict as soon as it is known.
	Judged func(Result)
}

// Judge returns a result for each entry. With an error, those that could not be
// run, or that it did not come to, have no Verdict.
//
// Every program gets its first inputs before any is searched further, and the
// quickest go first, so that one slow program keeps nobody waiting.
func (ps Programs) Judge(ctx context.Context, entries []program.Entry) ([]Result, error) {
	results := make([]Result, len(entries))
	var trials []*programTrial
	for i, entry := range entries {
		if entry.Program == nil {
			results[i] = CompileError(entry)
			ps.tell(results[i])
			continue
		}
		t := ps.newTrial(ctx, entry, i)
		defer t.stop()
		trials = append(trials, t)
	}

	for _, t := range trials {
		t.begin(ctx)
		t.tellVerdict()
	}
	slices.SortStableFunc(trials, func(a, b *programTrial) int { return cmp.Compare(a.result.Quickest, b.result.Quickest) })
	var errs []error
	for _, t := range trials {
		if ctx.Err() == nil {
			errs = append(errs, t.finish(ctx))
		}
	}
	for _, t := range trials {
		t.keepCounterexample(ctx)
		results[t.index] = t.result
	}
	if ps.Rank {
		slices.SortStableFunc(results, byRank)
	}
	return results, cmp.Or(ctx.Err(), errors.Join(errs...))
}

func (ps Programs) tell(r Result) {
	if ps.Judged != nil {
		ps.Judged(r)
	}
}

// CompileError returns the result of a source that did not compile.
func CompileError(entry program.Entry) Result {
	return Result{Name: entry.Source.Name(), Verdict: verdict.CE, Finished: true, Build: entry.Failure}
}

var rankOrder = []verdict.Verdict{verdict.AC, verdict.WA, verdict.TLE, verdict.MLE, verdict.OLE, verdict.RTE, verdict.CE, ""}

func byRank(a, b Result) int {
	if a.Cost != nil && b.Cost != nil {
		return cmp.Compare(a.Cost.Time, b.Cost.Time)
	}
	return slices.Index(rankOrder, a.Verdict) - slices.Index(rankOrder, b.Verdict)
}

// A programTrial adds what only a program has: a history, a cost and notes.
type programTrial struct {
	*trial
	ps    Programs
	entry program.Entry
	index int // among the entries

	past       history
	historyErr error
	told       bool
}

func (ps Programs) newTrial(ctx context.Context, entry program.Entry, index int) *programTrial {
	t := &programTrial{ps: ps, entry: entry, index: index}
	o := ps.Options
	if !ps.NoHistory {
		t.past, t.historyErr = historyOf(ctx, entry.Source)
		o.Earlier = t.past.before(o.Earlier)
	}
	t.trial = newTrial(ctx, entry.Program.Solver, o)
	return t
}

func (t *programTrial) tellVerdict() {
	if t.result.Verdict != "" && !t.told {
		t.told = true
		t.ps.tell(t.result)
	}
}

func (t *programTrial) finish(ctx context.Context) error {
	t.deepen(ctx)
	// These runs are judged too, so they come before the verdict.
	probed := t.goesOn(ctx)
	if probed {
		t.probe(ctx, false)
	}
	if t.ps.Rank && t.goesOn(ctx) {
		if err := t.measure(ctx); err != nil {
			return err
		}
	}
	t.tellVerdict()
	t.concludeWithSanitizers(ctx)
	t.tellVerdict()
	if t.err(ctx) == nil {
		t.inspect(ctx, probed)
	}
	t.result.Finished = t.err(ctx) == nil
	return t.err(ctx)
}

// concludeWithSanitizers also gives the sanitizers the failure, and the other wrong answers that its explanation rests on.
func (t *programTrial) concludeWithSanitizers(ctx context.Context) {
	r, p := &t.result, t.entry.Program
	if t.failed != nil {
		r.Sanitizer = p.Sanitize(ctx, t.failed.Dice)
	}
	t.conclude(ctx)
	if r.Sanitizer.Has(program.OutsideObject) || r.Verdict != verdict.WA && r.Verdict != verdict.RTE {
		return
	}
	const mostRuns = 24
	evidence := append([][]int{r.Counterexample.Dice}, t.search.WronglyAnswered()...)
	sanitizing, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	r.Sanitizer = r.Sanitizer.With(p.Sanitize(sanitizing, evidence[:min(len(evidence), mostRuns)]...))
}

// failOn takes in the failure that err holds, if any, and returns any other error.
func (t *programTrial) failOn(err error) error {
	if failure, failed := errors.AsType[*engine.Failure](err); failed {
		t.fail(failure.Result)
		return nil
	}
	return err
}

func (t *programTrial) probe(ctx context.Context, failedAtOnce bool) {
	dice := suite.Games()[0]
	if t.Only != nil && t.failed == nil { // these runs can still decide the verdict
		dice = t.Only[0]
	}
	notes, err := t.entry.Program.InputNotes(ctx, dice, failedAtOnce)
	t.result.Notes = append(t.result.Notes, notes...)
	_ = t.failOn(err) // it gives no other error
}

func (t *programTrial) measure(ctx context.Context) error {
	const rankedGames = 5
	games := gen.Games(gen.Uniform, t.Seed, 1+rankedGames, game.InputDice)
	if t.Only != nil {
		for i := range games {
			games[i] = t.Only[i%len(t.Only)]
		}
	}
	cost, err := t.entry.Program.Measure(ctx, games)
	if err == nil {
		t.result.Cost = &cost
	}
	return t.failOn(err)
}

// inspect adds the notes, and what takes further runs of another kind. None of it changes the verdict.
func (t *programTrial) inspect(ctx context.Context, probed bool) {
	r, p := &t.result, t.entry.Program
	trouble := diagnose.Try(func() {
		failure := r.Counterexample
		if failure == nil {
			return
		}
		unexplained := r.Diagnosis == nil && !r.OutOfTime
		eachRunIsSlow := r.Verdict == verdict.TLE || r.OutOfTime
		if !probed && !eachRunIsSlow && !failure.Flaky {
			t.probe(ctx, unexplained && r.Passed.Total() <= 1)
		}
		if r.Diagnosis == nil {
			r.Warnings = p.Warnings
		}
	})
	r.noteTrouble(trouble)
	r.Notes = append(p.Notes(), r.Notes...)
	// Start-up hides how long a game takes, but a run that is longer than any runtime's start-up is surely too slow.
	const longestStartUp = 150 * time.Millisecond
	if r.Verdict == verdict.AC && !r.OnlyGiven && r.Quickest < longestStartUp {
		r.BatchSweep = t.ps.BatchSweep(t.entry.Source.Arguments())
	}
}

// keepCounterexample gives it its stderr and a replay, and adds it to the history. That is a
// convenience, so trouble with it is only noted.
func (t *programTrial) keepCounterexample(ctx context.Context) {
	r := &t.result
	if c := r.Counterexample; c != nil {
		c.Stderr = cmp.Or(c.Stderr, t.entry.Program.StderrOn(c.Dice))
		r.Replay = t.ps.Replay(t.entry.Source.Arguments(), c.Dice)
		if !t.ps.NoHistory && t.historyErr == nil {
			t.historyErr = t.past.add(context.WithoutCancel(ctx), Counterexamples(*r)...)
		}
	}
	if t.historyErr != nil && ctx.Err() == nil {
		t.ps.Note(fmt.Sprintf("earlier failures are not being kept: %v", t.historyErr))
	}
}

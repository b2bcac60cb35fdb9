package check

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/suite"
)

const (
	randomBatch = 1024
	// slowRun is the time of one run from which explaining keeps people waiting.
	slowRun = 500 * time.Millisecond
)

// Run judges a subject. With an error, the result has a Verdict only if one
// had been reached by then.
func Run(ctx context.Context, subject Subject, origin fresh.Origin, o Options) (Result, error) {
	t := newTrial(ctx, subject, o)
	t.origin = origin
	defer t.stop()
	t.begin(ctx)
	t.deepen(ctx)
	t.conclude(ctx)
	t.result.Finished = t.err(ctx) == nil
	return t.result, t.err(ctx)
}

// A trial is the judging of one subject, in three stages: begin, deepen and
// conclude. The stages of several trials can be interleaved.
type trial struct {
	Options
	search *engine.Search
	origin fresh.Origin       // zero for a program, whose every run is a fresh process
	stop   context.CancelFunc // ends the subject's runs
	watch  *watch
	result Result

	failed *engine.Result // the first failure
}

func newTrial(ctx context.Context, subject Subject, o Options) *trial {
	running, stop := context.WithCancel(ctx)
	solver := subject(running)
	t := &trial{Options: o, stop: stop}
	t.watch = &watch{progress: o.Progress, stage: lang.Say("searching")}
	t.search = &engine.Search{
		Solver:   t.watch.over(solver),
		Jobs:     o.Jobs,
		Diagnose: !o.VerdictOnly,
		Shrink:   !o.VerdictOnly && o.Only == nil,
	}
	t.result = Result{Name: solver.Name, OnlyGiven: o.Only != nil, Quickest: math.MaxInt64}
	return t
}

// err is what kept the trial from saying anything more of its subject.
func (t *trial) err(ctx context.Context) error { return cmp.Or(ctx.Err(), t.watch.trouble()) }

// begin runs the inputs that every subject gets, however slow it is.
func (t *trial) begin(ctx context.Context) {
	passed := &t.result.Passed
	if t.Only != nil {
		t.try(ctx, t.Only, &passed.Given)
		return
	}
	t.try(ctx, t.Earlier, &passed.Earlier)
	t.try(ctx, suite.Games()[:suite.NamedTier], &passed.Suite)
}

// deepen goes on with the rest of the suite and with random games, until the time is up.
func (t *trial) deepen(ctx context.Context) {
	if t.Only != nil {
		return
	}
	passed := &t.result.Passed
	timed, cancel := context.WithTimeout(ctx, t.Time-t.result.Elapsed)
	defer cancel()
	rest := suite.Games()[suite.NamedTier:]
	if t.Full {
		t.try(ctx, rest, &passed.Suite)
	} else {
		t.try(timed, rest, &passed.Suite)
	}
	random := gen.Seeded(t.Seed)
	for !t.SuiteOnly && t.goesOn(timed) {
		games := make([][]int, randomBatch)
		for i := range games {
			games[i] = gen.Mixed(random, game.InputDice)
		}
		t.try(timed, games, &passed.Random)
	}
}

func (t *trial) goesOn(ctx context.Context) bool { return t.failed == nil && t.err(ctx) == nil }

// try runs games until one fails, and adds those that pass to a count.
func (t *trial) try(ctx context.Context, games [][]int, passed *int) {
	if !t.goesOn(ctx) {
		return
	}
	began := time.Now()
	for _, r := range t.search.Find(ctx, games) {
		t.result.Quickest = min(t.result.Quickest, r.Elapsed)
		if r.Failed() {
			t.fail(r)
		} else {
			*passed++
		}
	}
	t.result.Elapsed += time.Since(began)
	t.result.Runs = t.watch.count()
}

// fail gives the subject its verdict, unless it has one, or the run says nothing of it.
func (t *trial) fail(r engine.Result) {
	if t.failed != nil || errors.Is(r.Err, call.ErrNotRun) {
		return
	}
	t.failed = &r
	t.result.Verdict = verdict.Of(r)
	t.result.Counterexample = counterexampleOf(r)
}

// conclude explains the failure, or else accepts a subject whose search came to its end.
func (t *trial) conclude(ctx context.Context) {
	if t.err(ctx) != nil {
		return
	}
	if t.failed == nil {
		t.result.Verdict = verdict.AC
		return
	}
	keepsWaiting := !t.VerdictOnly && t.result.Quickest >= slowRun && t.result.Verdict != verdict.TLE
	if t.Found != nil && keepsWaiting {
		t.Found(t.result)
	}
	explaining, cancel := context.WithTimeout(ctx, cmp.Or(t.ExplainTime, DefaultExplainTime))
	defer cancel()
	keepRunning := context.AfterFunc(explaining, t.stop)
	defer keepRunning()
	t.watch.setStage(lang.Say("%v, explaining", t.result.Verdict))
	t.result.describe(t.search.Explain(explaining, t.search.SightingOf(*t.failed), t.origin))
	t.result.Runs = t.watch.count()
}

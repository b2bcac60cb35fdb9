// Package diagnose explains a program's wrong answers by fitting the rules to them.
//
// It searches for a few faults under which the game gives every output seen. It
// then asks the program for inputs that tell rival explanations apart, for
// inputs that hinge on each fault, and for inputs that would show one fault
// more. When a prediction fails, it fits again. A wrong diagnosis is worse than
// none, so an explanation that has not passed all of this is at most a hint.
package diagnose

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// MaxRuns is the most inputs that Explain asks for.
const MaxRuns = 118

// commonest is the only fault of over half the wrong programs that people have
// published. Its search for a second fault is kept short.
const commonest = "finished-piece-passes"

// Ask runs the program on some games. It returns fewer outputs if a run gave no
// number or the time ran out.
type Ask func(games [][]int) []Observation

// Explain accounts for the outputs seen, of which at least one is wrong. It
// uses up to jobs goroutines, and returns soon after ctx is done.
func Explain(ctx context.Context, seen []Observation, ask Ask, jobs int) Findings {
	q := &inquiry{
		fitter: fitter{ctx: ctx, jobs: jobs}, ask: ask, runsLeft: MaxRuns, random: gen.Seeded(1),
		ran: map[game.Input]bool{}, confirmed: map[string]int{}, exposures: map[[2]string]exposure{},
	}
	q.record(seen)
	// These show every named fault, so a second one cannot hide behind the first.
	q.run(suite.Inputs()[:suite.NamedTier])
	// A few broken boards always score 0, but so does a program that never saw
	// the dice or never stored its best, and those are far likelier.
	if constant(q.seen) || q.stopped {
		return Findings{Hints: HintsFrom(q.seen), OutOfTime: ctx.Err() != nil}
	}

	closest, exact := q.firstFit()
	for exact && !q.stopped && q.work.Load() < totalWork {
		diagnosis, refuted := q.test(closest)
		if diagnosis != nil {
			return Findings{Diagnosis: diagnosis}
		}
		if !refuted {
			break
		}
		closest, exact = q.refit()
	}
	guess := q.guess(closest)
	hints := HintsFrom(q.seen)
	hints.Guess = guess
	return Findings{Hints: hints, OutOfTime: ctx.Err() != nil}
}

// An inquiry is a diagnosis under way.
type inquiry struct {
	fitter
	ask      Ask
	runsLeft int
	stopped  bool // a run gave no number, or the time ran out
	random   *rand.Rand
	ran      map[game.Input]bool // the inputs of seen

	candidates []model        // those that fit every output; the first is the leader
	confirmed  map[string]int // by fault: the fresh outputs that hinged on it and were predicted
	exposures  map[[2]string]exposure
	tables     tableCache
}

func (q *inquiry) record(outputs []Observation) {
	for _, o := range outputs {
		if q.isFresh(o.input()) {
			q.ran[o.input()], q.seen = true, append(q.seen, o)
		}
	}
}

func (q *inquiry) isFresh(in game.Input) bool { return !q.ran[in] }

// run asks for those of the inputs that are fresh, as far as runs are left.
func (q *inquiry) run(inputs []game.Input) []Observation {
	var games [][]int
	for i, in := range inputs {
		if q.isFresh(in) && !slices.Contains(inputs[:i], in) && len(games) < q.runsLeft && !q.stopped {
			games = append(games, in.Dice())
		}
	}
	outputs := q.ask(games)
	q.runsLeft -= len(games)
	q.stopped = q.stopped || len(outputs) < len(games) || q.ctx.Err() != nil
	q.record(outputs)
	return outputs
}

func (q *inquiry) randomInputs(n int) []game.Input {
	inputs := make([]game.Input, n)
	for i := range inputs {
		inputs[i] = game.InputOf(gen.HalfUniform(q.random, game.InputDice))
	}
	return inputs
}

// firstFit tries each fault alone, and searches only if none will do.
func (q *inquiry) firstFit() (model, bool) {
	truth := newModel(nil)
	if singles := q.completions(truth, faults.In(faults.Named)); len(singles) > 0 {
		return singles[0], true
	}
	if singles := slices.Concat(q.completions(truth, edits()), q.slowModels()); len(singles) > 0 {
		return slices.MinFunc(singles, simplerFirst), true
	}
	q.run(suite.Inputs()[:fittedTier])
	return q.search(truth)
}

// slowModels returns the bookkeeping mistakes that fit, alone or else with the commonest fault.
func (q *inquiry) slowModels() []model {
	if alone := q.completions(newModel(nil), slowEdits()); len(alone) > 0 {
		return alone
	}
	return q.completions(newModel(faults.Where(func(f *faults.Fault) bool { return f.ID == commonest })), slowEdits())
}

// refit finds an explanation after the leader has failed a prediction.
func (q *inquiry) refit() (model, bool) {
	refuted := q.candidates[0]
	if i := slices.IndexFunc(q.candidates, func(m model) bool { return m.fits(q.seen) }); i >= 0 {
		return q.candidates[i], true
	}
	if fitting := slices.Concat(q.completions(newModel(nil), edits()), q.slowModels()); len(fitting) > 0 {
		return fitting[0], true
	}
	return q.search(refuted, newModel(nil))
}

// test puts an exact fit and its rivals through every stage. It returns a
// diagnosis, or else reports whether that is because a prediction failed.
func (q *inquiry) test(exact model) (diagnosis *Diagnosis, refuted bool) {
	q.candidates = q.rivals(exact)
	leader := q.candidates[0]
	for inputs := q.separatingInputs(); len(inputs) > 0 && !q.stopped; inputs = q.separatingInputs() {
		if !q.predict(inputs) {
			return nil, true
		}
	}
	inputs, simplest, testable := q.trialInputs()
	if !q.predict(inputs) {
		return nil, true
	}
	if !testable || q.stopped {
		return nil, false
	}
	for stage := range q.furtherInputs() {
		if !q.predict(stage) {
			return nil, true
		}
	}
	// By now the leader has stood its test, so a lack of time does not undo it. A crash does.
	if q.stopped && q.ctx.Err() == nil {
		return nil, false
	}
	d := &Diagnosis{Outputs: len(q.seen), Simplest: Observation{simplest.Dice(), leader.game.Answer(simplest.Dice())}}
	for _, m := range q.candidates {
		// A generated fault that looks like a named one only says the same less well.
		if m.faults.named() >= leader.faults.named() {
			d.Explanations = append(d.Explanations, m.faults)
		}
	}
	return d, false
}

// predict runs inputs, and reports whether the leader gave every output. If it
// did, the rivals that did not are dropped.
func (q *inquiry) predict(inputs []game.Input) bool {
	leader, outputs := q.candidates[0], q.run(inputs)
	if !leader.fits(outputs) {
		return false
	}
	for _, f := range leader.faults {
		hinged, _ := split(outputs, faults.Game(leader.without(f)...))
		q.confirmed[f.ID] += len(hinged)
	}
	q.candidates = slices.DeleteFunc(q.candidates, func(m model) bool { return !m.fits(outputs) })
	return true
}

package diagnose

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// MaxRuns is the most inputs that Explain asks for.
const MaxRuns = 118

// Ask runs the program on some games. It returns fewer outputs if a run gave no
// number or the time ran out.
type Ask func(games [][]int) []Observation

// Options says how much Explain may use.
type Options struct {
	Jobs  int  // goroutines
	Brief bool // the search for several faults is cut short, so that all takes under a second
}

// Explain accounts for the outputs seen, of which at least one is wrong. It
// returns soon after ctx is done.
func Explain(ctx context.Context, seen []Observation, ask Ask, o Options) Findings {
	q := &inquiry{
		fitter:    fitter{ctx: ctx, jobs: o.Jobs, steps: searchSteps},
		brief:     o.Brief,
		ask:       ask,
		runsLeft:  MaxRuns,
		random:    gen.Seeded(1),
		ran:       map[game.Input]bool{},
		confirmed: map[string]int{},
		exposures: map[[2]string]exposure{},
	}
	if o.Brief {
		q.steps = briefSteps
	}
	q.record(seen)
	// These show every named fault, so a second one cannot hide behind the first.
	q.run(suite.Inputs()[:suite.NamedTier])
	// A few broken boards always score 0, but so does a program that never saw
	// the dice or never stored its best, and those are far likelier.
	if constant(q.seen) || q.stopped {
		return Findings{Hints: HintsFrom(q.seen), OutOfTime: ctx.Err() != nil}
	}

	closest, exact := q.fit()
	for exact && !q.stopped && q.work.Load() < totalWork {
		diagnosis, refuted := q.test(closest)
		if diagnosis != nil {
			return Findings{Diagnosis: diagnosis}
		}
		if !refuted {
			break
		}
		closest, exact = q.fit()
	}
	guess := q.guess(closest)
	hints := HintsFrom(q.seen)
	hints.Guess = guess
	return Findings{Hints: hints, OutOfTime: ctx.Err() != nil}
}

// An inquiry is a diagnosis under way.
type inquiry struct {
	fitter
	brief    bool
	ask      Ask
	runsLeft int
	stopped  bool // a run gave no number, or the time ran out
	random   *rand.Rand
	ran      map[game.Input]bool // the inputs of seen

	candidates []model        // those that fitted every output when last tested; the first is the leader
	confirmed  map[string]int // by fault: the fresh outputs that hinged on it and were predicted
	exposures  map[[2]string]exposure
	tables     tableCache
}

func (q *inquiry) record(outputs []Observation) {
	for _, o := range outputs {
		if !q.ran[o.input()] {
			q.ran[o.input()] = true
			q.seen = append(q.seen, o)
		}
	}
}

// fresh returns the inputs that the program has not been given.
func (q *inquiry) fresh(inputs []game.Input) []game.Input {
	return slices.DeleteFunc(slices.Clone(inputs), func(in game.Input) bool { return q.ran[in] })
}

// run asks for those of the inputs that are fresh, as far as runs are left.
func (q *inquiry) run(inputs []game.Input) []Observation {
	if q.stopped {
		return nil
	}
	inputs = q.fresh(inputs)
	var games [][]int
	for i, in := range inputs {
		isRepeat := slices.Contains(inputs[:i], in)
		if !isRepeat && len(games) < q.runsLeft {
			games = append(games, in.Dice())
		}
	}
	outputs := q.ask(games)
	q.runsLeft -= len(games)
	q.stopped = len(outputs) < len(games) || q.ctx.Err() != nil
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

// fit returns an explanation of every output so far, or else the closest. It
// tries the cheapest sources first: the rivals of a refuted leader, each fault
// alone, and only then a search for several.
func (q *inquiry) fit() (closest model, exact bool) {
	for _, rival := range q.candidates {
		if rival.fits(q.seen) {
			return rival, true
		}
	}
	if singles := q.singleFaults(); len(singles) > 0 {
		return slices.MinFunc(singles, simplerFirst), true
	}
	truth := newModel(nil)
	if len(q.candidates) > 0 {
		refuted := q.candidates[0]
		return q.search(refuted, truth)
	}
	q.run(suite.Inputs()[:fittedTier])
	return q.search(truth)
}

// singleFaults returns the named faults that fit alone, or else any others that do.
func (q *inquiry) singleFaults() []model {
	truth := newModel(nil)
	if named := q.completions(truth, faults.In(faults.Named)); len(named) > 0 {
		return named
	}
	fitting := q.completions(truth, edits())
	for _, base := range likelyBases() {
		if slow := q.completions(base, slowEdits()); len(slow) > 0 {
			return append(fitting, slow...)
		}
	}
	return fitting
}

// test puts an exact fit and its rivals through every stage. It returns a
// diagnosis, or else reports whether that is because a prediction failed.
func (q *inquiry) test(exact model) (diagnosis *Diagnosis, refuted bool) {
	q.candidates = q.rivals(exact)
	for !q.stopped {
		inputs := q.separatingInputs()
		if len(inputs) == 0 {
			break
		}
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
	crashed := q.stopped && q.ctx.Err() == nil
	if crashed {
		return nil, false
	}
	return q.diagnosis(simplest), false
}

func (q *inquiry) diagnosis(simplest game.Input) *Diagnosis {
	leader := q.candidates[0]
	d := &Diagnosis{
		Outputs:  len(q.seen),
		Simplest: Observation{Dice: simplest.Dice(), Got: leader.game.Answer(simplest.Dice())},
	}
	for _, m := range q.candidates {
		// A generated fault that looks like a named one only says the same less well.
		if m.faults.named() >= leader.faults.named() {
			d.Explanations = append(d.Explanations, m.faults)
		}
	}
	return d
}

// predict runs inputs, and reports whether the leader gave every output. If it
// did, the rivals that did not are dropped.
func (q *inquiry) predict(inputs []game.Input) bool {
	leader := q.candidates[0]
	outputs := q.run(inputs)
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

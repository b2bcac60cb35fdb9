package diagnose

import (
	"cmp"
	"math"
	"slices"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

const (
	// MaxFaults is the most faults in one explanation.
	MaxFaults = 4
	// Each step of a search adds a fault or drops one. The steps beyond MaxFaults
	// are for undoing an early choice. A brief search can find two faults.
	searchSteps, briefSteps = 2 * MaxFaults, 2
	// maxFitted is the most outputs that explanations are ranked on.
	maxFitted = 96
)

// A scored model has a loss: how far its answers are from the outputs, plus its complexity.
type scored struct {
	model
	loss float64
}

func bestFirst(a, b scored) int { return cmp.Compare(a.loss, b.loss) }

// A frontier is the state of a best-first search over sets of faults.
type frontier struct {
	seen, fitted []Observation // all outputs, and those that models are ranked on
	known        map[string]bool
	open         []scored // the models that are still to be expanded
	best         scored
	exact        bool // best fits every output
}

// add puts a new model on the frontier, where it counts as no worse than a ceiling.
func (fr *frontier) add(m model, ceiling float64) {
	key := m.faults.String()
	if fr.known[key] {
		return
	}
	fr.known[key] = true
	s := scored{m, m.misfit(fr.fitted) + m.faults.complexity()}
	fr.open = append(fr.open, scored{m, min(s.loss, ceiling)})
	if len(m.faults) > MaxFaults || fr.exact {
		return
	}
	fr.exact = m.fits(fr.seen)
	if fr.exact || s.loss < fr.best.loss {
		fr.best = s
	}
}

func (fr *frontier) takeBest() scored {
	slices.SortStableFunc(fr.open, bestFirst)
	next := fr.open[0]
	fr.open = fr.open[1:]
	return next
}

// search is a best-first search over sets of faults, from the starting points
// given. It returns the first set that fits every output, or else the closest.
func (f *fitter) search(starts ...model) (closest model, exact bool) {
	noCeiling := math.Inf(1)
	fr := frontier{seen: f.seen, fitted: f.fitted(), known: map[string]bool{}, best: scored{loss: math.Inf(1)}}
	for _, m := range starts {
		fr.add(m, noCeiling)
	}
	// Any few outputs can be fitted by some faults, so few wrong ones earn a short search.
	wrong, _ := split(fr.fitted, game.True)
	steps := min(f.steps, 2*len(wrong)-1)
	for range steps {
		isOver := fr.exact || len(fr.open) == 0
		if isOver || !f.mayGoOn() {
			break
		}
		next := fr.takeBest()
		if len(next.faults) <= MaxFaults && !next.game.Slow() {
			for _, child := range f.expand(next.model, fr.fitted) {
				fr.add(child, noCeiling)
			}
		}
		// An early choice may have stood in for a fault found since, so try without each.
		for _, dropped := range next.faults {
			fewer := newModel(next.without(dropped))
			fr.add(fewer, (next.loss+fewer.misfit(fr.fitted))/2)
		}
	}
	return fr.best.model, fr.exact
}

func (f *fitter) mayGoOn() bool { return f.work.Load() < searchWork && f.ctx.Err() == nil }

// fitted returns the latest outputs, with room kept for the wrong ones.
func (f *fitter) fitted() []Observation {
	wrong, right := split(f.seen, game.True)
	wrong = last(wrong, maxFitted)
	right = last(right, max(maxFitted-len(wrong), maxFitted/4))
	return slices.Concat(wrong, right)
}

func last(outputs []Observation, n int) []Observation { return outputs[max(len(outputs)-n, 0):] }

// expand returns the most promising models that are base with one more fault.
// It uses successive halving: every edit is tried on a few outputs, and ever
// fewer of the best on ever more.
func (f *fitter) expand(base model, fitted []Observation) (children []model) {
	f.expansions++
	f.work.Add(modelWork * int64(len(edits())))
	missed, matched := split(fitted, base.game)
	outputs := solveAll(base, f.interleave(missed, matched))
	candidates := parallel.Map(edits(), f.jobs, func(edit *faults.Fault) scored {
		m := newModel(base.with(edit))
		return scored{m, m.faults.complexity()}
	})
	rounds := []struct{ outputs, kept int }{{4, 1600}, {12, 300}, {32, 40}, {len(outputs), 6}}
	done := 0
	for _, round := range rounds {
		batch := first(outputs, round.outputs)[done:]
		parallel.Each(len(candidates), f.jobs, func(i int) {
			c := &candidates[i]
			f.try(c.model, base, func(v *game.Variant) { c.loss += misfit(v, batch) })
		})
		slices.SortStableFunc(candidates, bestFirst)
		candidates = candidates[:round.kept]
		done += len(batch)
	}
	for _, c := range candidates {
		children = append(children, c.model)
	}
	return append(children, f.higherScores(base, outputs)...)
}

// higherScores returns the models that fit every output with a score above those
// that the catalogue lists. It tries a square only if the highest listed one is never too much.
func (f *fitter) higherScores(base model, outputs []solved) (fitting []model) {
	for _, highest := range faults.Where((*faults.Fault).HasHigherScores) {
		variant := faults.Game(base.with(highest)...).VariantOf(base.game)
		changes := func(o solved) bool { return !o.Answers(&variant, o.Answer()) }
		overshoots := func(o solved) bool { return o.AnswerWithin(&variant, 0, math.MaxInt) > o.got }
		if slices.ContainsFunc(outputs, changes) && !slices.ContainsFunc(outputs, overshoots) {
			fitting = append(fitting, f.completions(base, highest.HigherScores())...)
		}
	}
	return fitting
}

// interleave puts one matched output after every three missed ones. Each
// expansion begins with other missed ones, so that no output is always last.
func (f *fitter) interleave(missed, matched []Observation) (outputs []Observation) {
	if len(missed) > 0 {
		start := 5 * f.expansions % len(missed)
		missed = slices.Concat(missed[start:], missed[:start])
	}
	for three := range slices.Chunk(missed, 3) {
		one := first(matched, 1)
		outputs = slices.Concat(outputs, three, one)
		matched = matched[len(one):]
	}
	return append(outputs, matched...)
}

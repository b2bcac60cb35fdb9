package diagnose

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

const (
	// MaxFaults is the most faults in one explanation.
	MaxFaults = 4
	// maxFitted is the most outputs that explanations are ranked on.
	maxFitted = 96
)

// Work is counted in positions searched and not in time, so that a program gets
// the same diagnosis on any machine. A second is about 35 million.
const (
	modelWork = 400       // to build a model
	tableWork = 3_000_000 // to compute its table

	searchWork = 260_000_000 // the search for several faults stops here
	totalWork  = 400_000_000 // and no new explanation is tested after this
	poolWork   = 25_000_000  // to choose inputs from a pool
)

// edits holds the faults that the search adds. slowEdits holds the others,
// which take too long to try in every combination.
var (
	edits     = sync.OnceValue(func() []*faults.Fault { return faults.Where(func(f *faults.Fault) bool { return !isSlow(f) }) })
	slowEdits = sync.OnceValue(func() []*faults.Fault { return faults.Where(isSlow) })
)

func isSlow(f *faults.Fault) bool { return f.Family == faults.SearchMistake && faults.Game(f).Slow() }

// A fitter looks for explanations that reproduce a program's outputs.
type fitter struct {
	ctx        context.Context
	jobs       int
	seen       []Observation
	expansions int
	work       atomic.Int64
}

// try lets use answer with a model as a variant of base, and counts the work.
func (f *fitter) try(m, base model, use func(*game.Variant)) {
	if f.ctx.Err() == nil {
		variant := m.game.VariantOf(base.game)
		use(&variant)
		f.work.Add(int64(variant.Work))
	}
}

// A scored model has a loss: how far its answers are from the outputs, plus its complexity.
type scored struct {
	model
	loss float64
}

func bestFirst(a, b scored) int { return cmp.Compare(a.loss, b.loss) }

// A solved output comes with a base model's solution of its game.
type solved struct {
	*game.Solution
	got int
}

func solveAll(base model, seen []Observation) []solved {
	all := make([]solved, len(seen))
	for i, o := range seen {
		all[i] = solved{base.game.Solve(o.Dice), o.Got}
	}
	return all
}

// misfit charges for each missed output, and a little more for a wide miss, so
// that one right fault of several shows even before any output is matched.
func misfit(v *game.Variant, outputs []solved) (loss float64) {
	const widest = 48
	for _, o := range outputs {
		got := min(max(o.got, -1), math.MaxInt16)
		if miss := math.Abs(float64(o.AnswerWithin(v, got-widest, got+widest) - got)); miss > 0 {
			loss += 1 + math.Sqrt(miss)/3
		}
	}
	return loss
}

func (m model) misfit(seen []Observation) float64 {
	return misfit(new(m.game.VariantOf(m.game)), solveAll(m, seen))
}

// completions returns each model that is base with one of the edits, and fits every output.
func (f *fitter) completions(base model, edits []*faults.Fault) []model {
	// An output that base misses rules out the most, so those go first.
	outputs := solveAll(base, slices.Concat(split(f.seen, base.game)))
	f.work.Add(modelWork * int64(len(edits)))
	tried := parallel.Map(edits, f.jobs, func(edit *faults.Fault) (fitting model) {
		m := newModel(base.with(edit))
		f.try(m, base, func(v *game.Variant) {
			if !m.game.SameMoves(base.game) && !slices.ContainsFunc(outputs, func(o solved) bool { return !o.Answers(v, o.got) }) {
				fitting = m
			}
		})
		return fitting
	})
	return slices.DeleteFunc(tried, func(m model) bool { return m.game == nil })
}

// search is a best-first search over sets of faults, from the starting points
// given. It returns the first set that fits every output, or else the closest.
func (f *fitter) search(starts ...model) (closest model, exact bool) {
	fitted := f.fitted()
	// Any few outputs can be fitted by some faults, so few wrong ones earn a short search.
	wrong, _ := split(fitted, game.True)
	budget := f.expansions + 2*len(wrong) - 1
	var open []scored
	best, known := scored{loss: math.Inf(1)}, map[string]bool{}
	add := func(m model, ceiling float64) {
		if key := m.faults.String(); !known[key] {
			known[key] = true
			s := scored{m, m.misfit(fitted) + m.faults.complexity()}
			if len(m.faults) <= MaxFaults && !exact {
				if exact = m.fits(f.seen); exact || s.loss < best.loss {
					best = s
				}
			}
			open = append(open, scored{m, min(s.loss, ceiling)})
		}
	}
	for _, m := range starts {
		add(m, math.Inf(1))
	}
	for !exact && len(open) > 0 && f.expansions < budget && f.work.Load() < searchWork && f.ctx.Err() == nil {
		slices.SortStableFunc(open, bestFirst)
		next := open[0]
		open = open[1:]
		if len(next.faults) <= MaxFaults && !next.game.Slow() {
			for _, child := range f.expand(next.model, fitted) {
				add(child, math.Inf(1))
			}
		}
		// An early choice may have stood in for a fault found since, so try without each.
		for _, dropped := range next.faults {
			fewer := newModel(next.without(dropped))
			add(fewer, (next.loss+fewer.misfit(fitted))/2)
		}
	}
	return best.model, exact
}

// fitted returns the latest outputs, with room kept for the wrong ones.
func (f *fitter) fitted() []Observation {
	wrong, right := split(f.seen, game.True)
	wrong = wrong[max(0, len(wrong)-maxFitted):]
	return slices.Concat(wrong, right[max(0, len(right)-max(maxFitted-len(wrong), maxFitted/4)):])
}

// expand returns the most promising models that are base with one more fault.
// It uses successive halving: every edit is tried on a few outputs, and ever
// fewer of the best on ever more.
func (f *fitter) expand(base model, fitted []Observation) (children []model) {
	f.expansions++
	f.work.Add(modelWork * int64(len(edits())))
	outputs := solveAll(base, f.interleave(split(fitted, base.game)))
	candidates := make([]scored, len(edits()))
	done := 0
	for _, round := range []struct{ outputs, kept int }{{4, 1600}, {12, 300}, {32, 40}, {len(outputs), 6}} {
		batch := outputs[done:min(round.outputs, len(outputs))]
		parallel.Each(len(candidates), f.jobs, func(i int) {
			c := &candidates[i]
			if c.game == nil {
				c.model = newModel(base.with(edits()[i]))
				c.loss = c.faults.complexity()
			}
			f.try(c.model, base, func(v *game.Variant) { c.loss += misfit(v, batch) })
		})
		slices.SortStableFunc(candidates, bestFirst)
		candidates, done = candidates[:round.kept], done+len(batch)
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
		helps := slices.ContainsFunc(outputs, func(o solved) bool { return !o.Answers(&variant, o.Answer()) })
		if helps && !slices.ContainsFunc(outputs, func(o solved) bool { return o.AnswerWithin(&variant, 0, math.MaxInt) > o.got }) {
			fitting = append(fitting, f.completions(base, highest.HigherScores())...)
		}
	}
	return fitting
}

// interleave puts one matched output after every three missed ones. Each
// expansion begins with other missed ones, so that no output is always last.
func (f *fitter) interleave(missed, matched []Observation) (outputs []Observation) {
	if len(missed) > 0 {
		first := 5 * f.expansions % len(missed)
		missed = slices.Concat(missed[first:], missed[:first])
	}
	for some := range slices.Chunk(missed, 3) {
		n := min(1, len(matched))
		outputs, matched = slices.Concat(outputs, some, matched[:n]), matched[n:]
	}
	return append(outputs, matched...)
}

// rivals returns, simplest first, the models that fit every output and differ
// from an exact one in one fault. If fewer faults will do, it starts again from those.
func (f *fitter) rivals(exact model) []model {
	for i, a := range exact.faults {
		if fewer := newModel(exact.without(a)); fewer.fits(f.seen) {
			return f.rivals(fewer)
		}
		for _, b := range exact.faults[:i] {
			if merged := f.replacements(exact, a, b); len(merged) > 0 {
				return f.rivals(merged[0])
			}
		}
	}
	all := []model{exact}
	for _, replaced := range exact.faults {
		all = append(all, f.replacements(exact, replaced)...)
	}
	slices.SortFunc(all, simplerFirst)
	return slices.CompactFunc(all, func(a, b model) bool { return simplerFirst(a, b) == 0 })
}

func (f *fitter) replacements(m model, dropped ...*faults.Fault) []model {
	base := newModel(m.without(dropped...))
	if base.game.Slow() {
		return nil
	}
	return f.completions(base, edits())
}

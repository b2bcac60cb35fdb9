package diagnose

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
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
	steps      int // the most that one search takes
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
		answer := o.AnswerWithin(v, got-widest, got+widest)
		if answer != got {
			loss += 1 + math.Sqrt(math.Abs(float64(answer-got)))/3
		}
	}
	return loss
}

func (m model) misfit(seen []Observation) float64 {
	itself := m.game.VariantOf(m.game)
	return misfit(&itself, solveAll(m, seen))
}

// completions returns each model that is base with one of the edits, and fits every output.
func (f *fitter) completions(base model, edits []*faults.Fault) []model {
	// An output that base misses rules out the most, so those go first.
	missed, matched := split(f.seen, base.game)
	outputs := solveAll(base, slices.Concat(missed, matched))
	f.work.Add(modelWork * int64(len(edits)))
	tried := parallel.Map(edits, f.jobs, func(edit *faults.Fault) (fitting model) {
		m := newModel(base.with(edit))
		if m.game.SameMoves(base.game) {
			return model{}
		}
		f.try(m, base, func(v *game.Variant) {
			misses := func(o solved) bool { return !o.Answers(v, o.got) }
			if !slices.ContainsFunc(outputs, misses) {
				fitting = m
			}
		})
		return fitting
	})
	return slices.DeleteFunc(tried, func(m model) bool { return m.game == nil })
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

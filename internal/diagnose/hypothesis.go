package diagnose

import (
	"runtime"
	"slices"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// An Explanation is one fault, or two that a program has at once.
type Explanation []*faults.Fault

// Candidates returns every explanation that Diagnose considers, simplest
// first: each harmful fault, then each named fault with another named one or
// a small slip.
func Candidates() []Explanation {
	var all []Explanation
	for _, f := range suite.Harmful() {
		all = append(all, Explanation{f})
	}
	// The catalogue begins with the named faults.
	partners := faults.Where(func(f *faults.Fault) bool { return f.Family == faults.Named || f.Family.IsSlip() })
	for i, named := range faults.In(faults.Named) {
		for _, partner := range partners[i+1:] {
			all = append(all, Explanation{named, partner})
		}
	}
	return all
}

// A hypothesis is an explanation that has fitted every output so far.
type hypothesis struct {
	faults      Explanation
	game        *game.Game
	predictions []int       // for the first of the inquiry's probes
	comparedTo  *hypothesis // the last leader whose table was compared with this one's
	twin        bool        // that table was the same
}

func (h *hypothesis) fits(seen []Observation) bool {
	return !slices.ContainsFunc(seen, func(o Observation) bool { return h.game.Answer(o.Input.Dice()) != o.Got })
}

func fitting(seen []Observation) []*hypothesis {
	// A wrong output rules out far more than a right one, so those go first.
	var wrong, right []Observation
	for _, o := range seen {
		if o.Got == o.Want() {
			right = append(right, o)
		} else {
			wrong = append(wrong, o)
		}
	}
	ordered := slices.Concat(wrong, right)
	tried := parallel.Map(Candidates(), runtime.GOMAXPROCS(0), func(e Explanation) *hypothesis {
		if h := (&hypothesis{faults: e, game: faults.Game(e...)}); h.fits(ordered) {
			return h
		}
		return nil
	})
	return slices.DeleteFunc(tried, func(h *hypothesis) bool { return h == nil })
}

// rivalsAmong leaves out each pair of which one fault explains everything alone.
func rivalsAmong(alive []*hypothesis) []*hypothesis {
	enough := map[*faults.Fault]bool{}
	var rivals []*hypothesis
	for _, h := range alive {
		if len(h.faults) == 1 {
			enough[h.faults[0]] = true
		} else if enough[h.faults[0]] || enough[h.faults[1]] {
			continue
		}
		rivals = append(rivals, h)
	}
	return rivals
}

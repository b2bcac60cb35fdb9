package main

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A bound guesses what the dice left can earn, from what it knows: how many they
// are, their pips, where the pieces stand. It is too low in some such situation
// if it is too low for the input that earns the most there. So for each
// situation, the inputs that earn the most in it are shortlisted.

// A trait is something that a bound may take into account, besides the number of dice left.
type trait int

const (
	nothing trait = iota
	pipsLeft
	nextDie
	piecesOnStart
	highestSquare
	finalScore // to the nearest 20, for bounds that go by a share of the best so far
	// arrears is no trait of a bound. It shortlists the inputs whose best plays fall furthest behind.
	arrears
	numTraits
)

const (
	mostValues = 5*game.InputDice + 1
	// shortlisted is how many inputs are kept for each situation.
	shortlisted = 150
)

// A situation is a turn, and the value of one trait there.
type situation struct {
	turn  int
	trait trait
	value int
}

// valuesAt returns the value of each trait, before a turn of a best play.
func valuesAt(turn int, dice []int, survey *game.Survey) (values [numTraits]int) {
	for _, die := range dice[turn:] {
		values[pipsLeft] += die
	}
	for _, at := range survey.Positions[turn] {
		if at == game.Start {
			values[piecesOnStart]++
		}
		values[highestSquare] = max(values[highestSquare], at.Number()/4)
	}
	values[nextDie] = dice[turn]
	values[finalScore] = survey.Best / 20
	return values
}

// A candidate is an input, with what it earns in some situation.
type candidate struct {
	input game.Input
	earns int
}

// bestFirst breaks ties by a hash, so that equal candidates come from all over the inputs.
func bestFirst(a, b candidate) int {
	hash := func(c candidate) uint32 { return uint32(c.input) * 0x9E3779B1 }
	return cmp.Or(cmp.Compare(b.earns, a.earns), cmp.Compare(hash(a), hash(b)))
}

// A shortlist keeps the best candidates offered, in whatever order they come.
type shortlist struct {
	least      atomic.Int64 // that a candidate must earn
	mu         sync.Mutex
	candidates []candidate
}

func (s *shortlist) offer(c candidate) {
	if int64(c.earns) < s.least.Load() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.candidates = append(s.candidates, c)
	if len(s.candidates) == 4*shortlisted {
		s.least.Store(int64(s.best()[shortlisted-1].earns))
	}
}

func (s *shortlist) best() []candidate {
	slices.SortFunc(s.candidates, bestFirst)
	s.candidates = s.candidates[:min(len(s.candidates), shortlisted)]
	return s.candidates
}

// shortlists holds one for each situation.
type shortlists struct {
	lists [game.InputDice][numTraits][mostValues]shortlist
	// leads[n][i] is the most that the ith game of n dice can score.
	leads [longestLead + 1][]int16
}

// longestLead is the last turn at which arrears are looked at.
const longestLead = 8

func newShortlists() *shortlists {
	s := &shortlists{}
	for n, games := 1, game.MaxDie; n <= longestLead; n, games = n+1, games*game.MaxDie {
		for i := range game.Input(games) {
			s.leads[n] = append(s.leads[n], int16(game.True.Answer(i.Dice()[game.InputDice-n:])))
		}
	}
	return s
}

// offer is safe for concurrent use.
func (s *shortlists) offer(in game.Input, survey *game.Survey) {
	dice := in.Dice()
	for turn := 1; turn < game.InputDice; turn++ {
		toEarn := survey.ToEarn[turn]
		values := valuesAt(turn, dice, survey)
		for t := range arrears {
			s.lists[turn][t][values[t]].offer(candidate{in, toEarn})
		}
		if turn <= longestLead {
			lead := int(s.leads[turn][game.InputOf(dice[:turn])])
			s.lists[turn][arrears][0].offer(candidate{in, lead - (survey.Best - toEarn)})
		}
	}
}

// each calls visit for every situation that occurs, in a fixed order.
func (s *shortlists) each(visit func(situation, []candidate)) {
	for turn := range s.lists {
		for t := range numTraits {
			for value := range mostValues {
				if best := s.lists[turn][t][value].best(); len(best) > 0 {
					visit(situation{turn, t, value}, best)
				}
			}
		}
	}
}

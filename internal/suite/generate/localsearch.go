package main

import (
	"math/rand/v2"
	"slices"
)

// A localSearch is a weighting local search. It holds one set fewer than the best
// cover so far and swaps sets in and out. A goal gains weight for every step
// that it stays open, which pushes the search out of local optima.
type localSearch struct {
	coverProblem
	chosen  []int32
	open    []int32
	weight  []int64 // by goal
	holders []int32 // by goal: how many chosen sets hold it
	xor     []int32 // by goal: those sets XORed, which names a sole holder
	loss    []int64 // by chosen set: the weight of the goals that it alone holds
	moved   []int   // by set: the step at which it last came or went
	step    int
}

func newLocalSearch(p coverProblem, cover []int32) *localSearch {
	s := &localSearch{
		coverProblem: p,
		weight:       slices.Repeat([]int64{1}, p.goals),
		holders:      make([]int32, p.goals),
		xor:          make([]int32, p.goals),
		loss:         make([]int64, len(p.sets)),
		moved:        make([]int, len(p.sets)),
	}
	for _, set := range cover {
		s.add(set)
	}
	return s
}

func (s *localSearch) run(steps int) []int32 {
	random := rand.New(rand.NewPCG(1, 1))
	best := slices.Clone(s.chosen)
	for s.step = 1; s.step <= steps && len(best) > 1; s.step++ {
		for len(s.open) == 0 {
			best = slices.Clone(s.chosen)
			s.dropCheapest()
		}
		s.add(s.bestFor(s.open[random.IntN(len(s.open))]))
		s.dropCheapest()
		for _, goal := range s.open {
			s.weight[goal]++
		}
	}
	return best
}

// bestFor returns the witness of a goal that closes the most weight, and among
// equals the one left alone longest.
func (s *localSearch) bestFor(goal int32) int32 {
	best, bestGain := int32(0), int64(-1)
	for _, set := range s.witnesses[goal] {
		var gain int64
		for _, g := range s.sets[set] {
			if s.holders[g] == 0 {
				gain += s.weight[g]
			}
		}
		if s.justMoved(set) {
			gain = 0
		}
		if gain > bestGain || gain == bestGain && s.moved[set] < s.moved[best] {
			best, bestGain = set, gain
		}
	}
	return best
}

// justMoved keeps a step from undoing the one before.
func (s *localSearch) justMoved(set int32) bool { return s.moved[set] > 0 && s.moved[set] >= s.step-1 }

func (s *localSearch) add(set int32) {
	s.chosen = append(s.chosen, set)
	s.moved[set], s.loss[set] = s.step, 0
	for _, goal := range s.sets[set] {
		switch s.holders[goal] {
		case 0:
			s.loss[set] += s.weight[goal]
		case 1:
			s.loss[s.xor[goal]] -= s.weight[goal]
		}
		s.holders[goal]++
		s.xor[goal] ^= set
	}
	s.open = slices.DeleteFunc(s.open, func(goal int32) bool { return s.holders[goal] > 0 })
}

func (s *localSearch) dropCheapest() {
	at := 0
	for i, set := range s.chosen {
		cheapest := s.chosen[at]
		if s.moved[set] < s.step && (s.loss[set] < s.loss[cheapest] || s.loss[set] == s.loss[cheapest] && s.moved[set] < s.moved[cheapest]) {
			at = i
		}
	}
	set := s.chosen[at]
	s.chosen = slices.Delete(s.chosen, at, at+1)
	s.moved[set] = s.step
	for _, goal := range s.sets[set] {
		s.holders[goal]--
		s.xor[goal] ^= set
		switch s.holders[goal] {
		case 0:
			s.open = append(s.open, goal)
		case 1:
			s.loss[s.xor[goal]] += s.weight[goal]
		}
	}
}

package main

import "slices"

// greedyCover picks the set with the most goals not yet held, again and again, until
// no set adds any. goals run from 0 to goals-1; the result indexes sets.
func greedyCover(goals int, sets [][]int32) []int32 {
	// A set's gain only falls, so it waits in the bucket of its last known gain
	// and is counted again only when that bucket's turn comes.
	buckets := make([][]int32, goals+1)
	for i, set := range sets {
		buckets[len(set)] = append(buckets[len(set)], int32(i))
	}
	held := make([]bool, goals)
	var picked []int32
	for best := goals; best > 0; best-- {
		slices.Sort(buckets[best])
		for _, i := range buckets[best] {
			gain := 0
			for _, goal := range sets[i] {
				if !held[goal] {
					gain++
				}
			}
			if gain < best {
				buckets[gain] = append(buckets[gain], i)
				continue
			}
			picked = append(picked, i)
			for _, goal := range sets[i] {
				held[goal] = true
			}
		}
	}
	return picked
}

// A coverProblem is a set cover worth more effort than greedyCover.
type coverProblem struct {
	goals     int
	sets      [][]int32
	witnesses [][]int32 // by goal: some of the sets that hold it, at least one
}

// solve improves on greedyCover for a number of steps, and returns the smallest
// cover seen, ordered so that each set adds as many goals as any after it.
// The same problem always gives the same cover.
func (p coverProblem) solve(steps int) []int32 {
	cover := newLocalSearch(p, greedyCover(p.goals, p.sets)).run(steps)
	slices.Sort(cover)
	var sets [][]int32
	for _, i := range cover {
		sets = append(sets, p.sets[i])
	}
	ordered := greedyCover(p.goals, sets)
	for at, i := range ordered {
		ordered[at] = cover[i]
	}
	return ordered
}

// Package cover picks few sets that between them hold every goal.
package cover

import "slices"

// Greedy picks the set with the most goals not yet held, again and again, until
// no set adds any. Goals run from 0 to goals-1; the result indexes sets.
func Greedy(goals int, sets [][]int32) []int32 {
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

// A Problem is a set cover worth more effort than Greedy.
type Problem struct {
	Goals     int
	Sets      [][]int32
	Witnesses [][]int32 // by goal: some of the sets that hold it, at least one
}

// Solve improves on Greedy for a number of steps, and returns the smallest
// cover seen, ordered so that each set adds as many goals as any after it.
// The same problem always gives the same cover.
func (p Problem) Solve(steps int) []int32 {
	cover := newSearch(p, Greedy(p.Goals, p.Sets)).run(steps)
	slices.Sort(cover)
	var sets [][]int32
	for _, i := range cover {
		sets = append(sets, p.Sets[i])
	}
	ordered := Greedy(p.Goals, sets)
	for at, i := range ordered {
		ordered[at] = cover[i]
	}
	return ordered
}

package game

// relaxPortable sets each of rows to the best, lane by lane, of floor and of
// the points plus the later row of each of its edges. Row i owns the next
// counts[i] edges.
func relaxPortable(rows, later []row, counts []uint8, edges []edge, floor int16) {
	for i, count := range counts {
		relaxOne(rows[i][:], edges[:count], floor, func(next int32) []int16 { return later[next][:] })
		edges = edges[count:]
	}
}

func relaxOne(best []int16, edges []edge, floor int16, later func(next int32) []int16) {
	for lane := range best {
		best[lane] = floor
	}
	for _, e := range edges {
		for lane, worth := range later(e.next)[:len(best)] {
			best[lane] = max(best[lane], worth+e.points)
		}
	}
}

package memo

// A cell is a square, numbered in the order of its description below.
type cell = uint8

const (
	home  cell = 0
	goal  cell = 32
	cells      = 33
)

// value is what each cell scores, and ahead[die][cell] is where a move ends.
var value, ahead = func() (value [cells]int16, ahead [6][cells]cell) {
	var straight, turning [cells]cell
	used := home
	// chain lays new cells that lead to end, and returns the first of them.
	chain := func(end cell, values ...int16) cell {
		first := used + 1
		for _, v := range values {
			used++
			value[used], straight[used] = v, used+1
		}
		straight[used] = end
		return first
	}
	forty := chain(goal, 40)
	centre := chain(forty, 25, 30, 35)
	thirty := chain(forty, 30, 32, 34, 36, 38)
	twenty := chain(thirty, 20, 22, 24, 26, 28)
	ten := chain(twenty, 10, 12, 14, 16, 18)
	straight[home] = chain(ten, 2, 4, 6, 8)
	straight[goal] = goal
	turning[ten] = chain(centre, 13, 16, 19)
	turning[twenty] = chain(centre, 22, 24)
	turning[thirty] = chain(centre, 28, 27, 26)

	for c := range cells {
		ahead[1][c] = straight[c]
		if turning[c] != home {
			ahead[1][c] = turning[c]
		}
		for die := 2; die <= 5; die++ {
			ahead[die][c] = straight[ahead[die-1][c]]
		}
	}
	return value, ahead
}()

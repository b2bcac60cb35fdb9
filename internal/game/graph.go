package game

// An edge is an option, as a link to a position of the next turn.
// relax_amd64.s knows this layout.
type edge struct {
	next   int32
	points int16
}

// An edgeList holds, for one die, the options of all positions of one turn.
type edgeList struct {
	counts []uint8 // how many of the edges belong to each position, in order
	edges  []edge
}

// A layer is the positions that can arise at one turn, and their options.
type layer struct {
	positions []Position
	byDie     [MaxDie]edgeList
}

// layers unrolls the game. The last layer needs no edges: nothing follows it.
func (g *Game) layers() *[InputDice]layer {
	var layers [InputDice]layer
	layers[0].positions = []Position{g.Opening()}
	numbers := make([]int32, choose[g.pieces-1][Nowhere])
	for turn := range InputDice - 1 {
		clear(numbers)
		layers[turn+1].positions = g.link(&layers[turn], numbers)
	}
	return &layers
}

// link fills in the edges of l and returns the positions that they lead to.
// numbers, all zero, is scratch space with a slot for each rank.
func (g *Game) link(l *layer, numbers []int32) []Position {
	reached := make([]Position, 0, 2*len(l.positions))
	var list optionList
	for die := range l.byDie {
		counts := make([]uint8, len(l.positions))
		edges := make([]edge, 0, len(l.positions)*g.pieces)
		for i := range l.positions {
			p := &l.positions[i]
			options := g.options(p, die+1, &list)
			counts[i] = uint8(len(options))
			for _, o := range options {
				next := p.after(o).sorted()
				number := &numbers[g.rank(&next)]
				if *number == 0 {
					reached = append(reached, next)
					*number = int32(len(reached))
				}
				edges = append(edges, edge{*number - 1, o.points})
			}
		}
		l.byDie[die] = edgeList{counts, edges}
	}
	return reached
}

// rank numbers the sorted positions without gaps, by the combinatorial number system.
func (g *Game) rank(p *Position) int32 {
	var rank int32
	for piece, at := range p[:g.pieces] {
		rank += choose[piece][at]
	}
	return rank
}

// choose[k][s] is the number of ways to put k+1 like pieces on squares below s.
var choose = func() (choose [MaxPieces][NumSquares + 1]int32) {
	for k := range choose {
		for s := 1; s <= NumSquares; s++ {
			choose[k][s] = choose[k][s-1] + 1
			if k > 0 {
				choose[k][s] += choose[k-1][s] - 1
			}
		}
	}
	return choose
}()

package solvertest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A Node is where a depth-first search stands, as a bound sees it.
type Node struct {
	Dice      []int // those that are left
	Pieces    [4]game.Square
	Sum, Best int
	Lead      int // the most that any play so far had scored with as many dice left
}

// A Pruner is a depth-first search with a rule for giving up on a node.
type Pruner struct {
	Order Order
	Prune func(n *Node) bool
}

// An Order says which piece a search tries first.
type Order string

// Orders lists the orders.
var Orders = []Order{"first piece", "last piece", "most points", "highest square"}

type move struct {
	piece  int
	to     game.Square
	points int
}

// moves lists the legal moves into a buffer, leaving out those of a second piece on start.
func moves(pieces [4]game.Square, die int, buffer *[4]move) []move {
	list := buffer[:0]
	for piece, from := range pieces {
		to := game.True.Destination(from, die)
		isTwin := slices.Contains(pieces[:piece], from)
		isBlocked := to != game.Finish && slices.Contains(pieces[:], to)
		if to != game.Nowhere && !isTwin && !isBlocked {
			list = append(list, move{piece, to, to.Number()})
		}
	}
	return list
}

func (o Order) arrange(list []move, pieces [4]game.Square) {
	switch o {
	case "last piece":
		slices.Reverse(list)
	case "most points":
		slices.SortStableFunc(list, func(a, b move) int { return cmp.Compare(b.points, a.points) })
	case "highest square":
		slices.SortStableFunc(list, func(a, b move) int { return cmp.Compare(pieces[b.piece], pieces[a.piece]) })
	}
}

// Solve answers ten dice. It also prunes by a sound bound, which skips only plays
// that could not have raised the best. That leaves a wrong bound's answers as they are, and makes a proof affordable.
func (p Pruner) Solve(dice []int) int {
	s := pruning{Pruner: p, dice: dice}
	for turn, die := range slices.Backward(dice) {
		later := &s.profit[turn+1]
		for from := range game.Finish {
			to := game.True.Destination(from, die)
			s.profit[turn][from] = max(later[from], to.Number()-soundPrice+later[to])
		}
	}
	s.visit(0, [4]game.Square{}, 0)
	return s.node.Best
}

// soundPrice and profit make the Lagrangian bound that internal/game describes.
const soundPrice = 25

type pruning struct {
	Pruner
	dice   []int
	node   Node
	leads  [game.InputDice]int
	profit [game.InputDice + 1][game.NumSquares]int
}

func (s *pruning) visit(turn int, pieces [4]game.Square, sum int) {
	if turn == len(s.dice) {
		s.node.Best = max(s.node.Best, sum)
		return
	}
	sound := soundPrice * (len(s.dice) - turn)
	for _, at := range pieces {
		sound += s.profit[turn][at]
	}
	s.leads[turn] = max(s.leads[turn], sum)
	s.node.Dice, s.node.Pieces, s.node.Sum, s.node.Lead = s.dice[turn:], pieces, sum, s.leads[turn]
	if sum+sound <= s.node.Best || s.Prune(&s.node) {
		return
	}
	var buffer [4]move
	list := moves(pieces, s.dice[turn], &buffer)
	s.Order.arrange(list, pieces)
	for _, m := range list {
		moved := pieces
		moved[m.piece] = m.to
		s.visit(turn+1, moved, sum+m.points)
	}
}

// A Bound is a shape of heuristic with a parameter. The higher that is, the less it prunes.
type Bound struct {
	Name     string
	From, To int // the values that are tried
	Step     int
	Prune    func(n *Node, c int) bool
}

// With returns the solver that has the bound with one value of its parameter.
func (b Bound) With(order Order, c int) Optimised {
	pruner := Pruner{Order: order, Prune: func(n *Node) bool { return b.Prune(n, c) }}
	return Optimised{Name: fmt.Sprintf("%s, c=%d, %s first", b.Name, c, order), Solve: pruner.Solve}
}

// An Optimised solver knows the rules, and has been made faster in a way that may be unsound.
type Optimised struct {
	Name  string
	Solve func(dice []int) int
}

// PointsADie is the commonest bound: c points for each die, from some number of dice left.
func PointsADie(fewest int) Bound {
	return Bound{fmt.Sprintf("c a die from %d left", fewest), 24, 40, 1, func(n *Node, c int) bool {
		return len(n.Dice) >= fewest && n.Sum+c*len(n.Dice) <= n.Best
	}}
}

// OtherBounds have other shapes.
var OtherBounds = []Bound{
	{"25 a die, and c more", 10, 70, 5, func(n *Node, c int) bool {
		return n.Sum+25*len(n.Dice)+c <= n.Best
	}},
	{"40 once, then c a die", 26, 40, 1, func(n *Node, c int) bool {
		return n.Sum+40+c*(len(n.Dice)-1) <= n.Best
	}},
	{"c a die and 2 a pip", 24, 40, 1, func(n *Node, c int) bool {
		return n.Sum+c*len(n.Dice)+2*pips(n.Dice) <= n.Best
	}},
	{"the highest square and c, a die", 4, 32, 2, func(n *Node, c int) bool {
		highest := 0
		for _, at := range n.Pieces {
			highest = max(highest, at.Number())
		}
		return n.Sum+min(highest+c, 40)*len(n.Dice) <= n.Best
	}},
	{"c a die, less 3 for each piece on start", 30, 46, 1, func(n *Node, c int) bool {
		waiting := 0
		for _, at := range n.Pieces {
			if at == game.Start {
				waiting++
			}
		}
		return n.Sum+min(c-3*waiting, 40)*len(n.Dice) <= n.Best
	}},
	{"c percent of the best still to earn at half time", 60, 90, 2, func(n *Node, c int) bool {
		return len(n.Dice) == 5 && 100*n.Sum < (100-c)*n.Best
	}},
	{"c points behind the lead", 20, 110, 6, func(n *Node, c int) bool {
		return n.Sum+c < n.Lead
	}},
}

func pips(dice []int) (total int) {
	for _, die := range dice {
		total += die
	}
	return total
}

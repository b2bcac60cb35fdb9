// Package game holds the rules of dice yut-nori as data, and everything that
// follows from a set of rules: a best play, a referee, a quick search and the
// table of all ten-dice answers. All of it works for altered rules too.
package game

import (
	"iter"
	"math/bits"
)

// A Square is a place on the board together with the route that led there.
// The 33 places make 42 squares, because inner 25, 30 and 35 and the 40 appear
// once per way in. The true rules ignore the route; many wrong programs do not.
type Square uint8

// The squares that bound the board.
const (
	Start      Square = 0
	Beyond     Square = Finish - 1 // a square past 40, which only wrong rules lead to
	Finish     Square = NumSquares - 1
	Nowhere    Square = NumSquares // the end of a move that cannot be made
	NumSquares        = 43
)

// Route is the blue square by which a piece left the rim, or 0 for the rim.
type Route int

// Routes lists the rim and the three shortcuts.
var Routes = [...]Route{0, 10, 20, 30}

// Index is the route's place in Routes.
func (r Route) Index() int { return int(r) / 10 }

type label struct {
	route  Route
	number int
}

// lanes lists the squares between Start and Finish in order of their values.
var lanes = []struct {
	route   Route
	numbers []int
}{
	{0, []int{2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40}},
	{10, []int{13, 16, 19, 25, 30, 35, 40}},
	{20, []int{22, 24, 25, 30, 35, 40}},
	{30, []int{28, 27, 26, 25, 30, 35, 40}},
}

var labels, places = layOut()

func layOut() (labels [NumSquares + 1]label, places [NumSquares + 1]Square) {
	type place struct {
		inner  bool
		number int
	}
	first := map[place]Square{}
	s := Start
	for _, lane := range lanes {
		for _, number := range lane.numbers {
			s++
			labels[s] = label{lane.route, number}
			at := place{lane.route != 0 && number != 40, number}
			if _, seen := first[at]; !seen {
				first[at] = s
			}
			places[s] = first[at]
		}
	}
	places[Beyond], places[Finish], places[Nowhere] = Beyond, Finish, Nowhere
	return labels, places
}

// Number is the number printed on s; Start and Finish have 0.
func (s Square) Number() int { return labels[s].number }

// Route is the way by which a piece on s came.
func (s Square) Route() Route { return labels[s].route }

// Place forgets the route: it is one value for all squares on the same spot.
func (s Square) Place() Square { return places[s] }

// Spot is the place where a piece on s is drawn.
func (s Square) Spot() Square {
	if s == Beyond {
		return Finish
	}
	return s.Place()
}

// Copies returns the squares that share the place of s, s among them.
func (s Square) Copies() Set { return copies[s] }

var copies = func() (copies [NumSquares + 1]Set) {
	for a := range Nowhere {
		for b := range Nowhere {
			if a.Place() == b.Place() {
				copies[a] |= b.Set()
			}
		}
	}
	return copies
}()

// Via returns the square at the place of s on the given route, or s if that
// route does not pass there.
func (s Square) Via(route Route) Square {
	for other := range s.Copies().All() {
		if other.Route() == route {
			return other
		}
	}
	return s
}

// A Set is a set of squares.
type Set uint64

// AllSquares holds every square from Start to Finish.
const AllSquares Set = 1<<NumSquares - 1

// Places holds one square for each of the 33 places.
func Places() Set {
	var set Set
	for s := range Nowhere {
		set |= s.Spot().Set()
	}
	return set
}

// Set returns the set that holds only s.
func (s Square) Set() Set { return 1 << (s & 63) }

// Has reports whether s is in the set.
func (set Set) Has(s Square) bool { return set&s.Set() != 0 }

// Len is the number of squares in the set.
func (set Set) Len() int { return bits.OnesCount64(uint64(set)) }

// All yields the squares in increasing order.
func (set Set) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := set; rest != 0; rest &= rest - 1 {
			if !yield(Square(bits.TrailingZeros64(uint64(rest)))) {
				return
			}
		}
	}
}

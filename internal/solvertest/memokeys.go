package solvertest

import (
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A state is what a memo's key is made from.
type state struct {
	turn, sum int
	pieces    [4]game.Square
}

// BadKeys returns solvers whose memo key drops or truncates a field. Each key is
// used twice: to remember what a state is worth, and to skip a state that was
// already reached with as high a sum.
func BadKeys() (solvers []Optimised) {
	eachPiece := func(change func(at game.Square) game.Square) func(*state) {
		return func(s *state) {
			for i, at := range s.pieces {
				s.pieces[i] = change(at)
			}
		}
	}
	for _, key := range []struct {
		name  string
		spoil func(*state)
	}{
		{"no turn", func(s *state) { s.turn = 0 }},
		{"one bit of the turn", func(s *state) { s.turn &= 1 }},
		{"no fourth piece", func(s *state) { s.pieces[3] = 0 }},
		{"no lowest piece", func(s *state) { slices.Sort(s.pieces[:]); s.pieces[0] = 0 }},
		{"no highest piece", func(s *state) { slices.Sort(s.pieces[:]); s.pieces[3] = 0 }},
		{"five bits a piece", eachPiece(func(at game.Square) game.Square { return at & 31 })},
		{"four bits a piece", eachPiece(func(at game.Square) game.Square { return at & 15 })},
		{"scores for squares", eachPiece(func(at game.Square) game.Square { return game.Square(at.Number()) })},
		{"finish as start", eachPiece(func(at game.Square) game.Square { return at % game.Finish })},
		{"the sum of the squares", func(s *state) {
			s.pieces = [4]game.Square{s.pieces[0] + s.pieces[1] + s.pieces[2] + s.pieces[3]}
		}},
	} {
		solvers = append(solvers,
			Optimised{"worth by " + key.name, func(dice []int) int { return newMemo(dice, key.spoil).worth(state{}) }},
			Optimised{"visits by " + key.name, func(dice []int) int {
				m := newMemo(dice, key.spoil)
				m.visit(state{})
				return m.best
			}})
	}
	return solvers
}

type memo struct {
	dice  []int
	spoil func(*state)
	known map[uint64]int
	best  int   // the highest total that visit has seen
	key   state // kept here, so that making a key allocates nothing
}

func newMemo(dice []int, spoil func(*state)) *memo {
	return &memo{dice: dice, spoil: spoil, known: make(map[uint64]int, 1024)}
}

func (m *memo) keyOf(s state) uint64 {
	m.key = s
	m.spoil(&m.key)
	slices.Sort(m.key.pieces[:])
	packed := uint64(m.key.turn)
	for _, at := range m.key.pieces {
		packed = packed<<8 | uint64(at)
	}
	return packed
}

func (s state) after(m move) state {
	s.pieces[m.piece] = m.to
	s.turn++
	s.sum += m.points
	return s
}

// worth is the most that the dice left can add.
func (m *memo) worth(s state) int {
	if s.turn == len(m.dice) {
		return 0
	}
	key := m.keyOf(s)
	if worth, known := m.known[key]; known {
		return worth
	}
	best := -1000
	var buffer [4]move
	for _, next := range moves(s.pieces, m.dice[s.turn], &buffer) {
		best = max(best, next.points+m.worth(s.after(next)))
	}
	m.known[key] = best
	return best
}

// visit is a branch and bound. Its bound is sound, since no square scores more than 40.
func (m *memo) visit(s state) {
	left := len(m.dice) - s.turn
	if s.sum+40*left <= m.best {
		return
	}
	if left == 0 {
		m.best = s.sum
		return
	}
	key := m.keyOf(s)
	if sum, known := m.known[key]; known && sum >= s.sum {
		return
	}
	m.known[key] = s.sum
	var buffer [4]move
	for _, next := range moves(s.pieces, m.dice[s.turn], &buffer) {
		m.visit(s.after(next))
	}
}

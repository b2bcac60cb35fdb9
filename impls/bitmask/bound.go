package bitmask

import (
	"encoding/binary"
	"slices"
)

// The bound is a Lagrangian relaxation: each remaining die gets a fixed price.
// It is their total price plus, for each piece, the most that piece could gain
// by buying any of them with the board to itself.
//
// It is safe because a real play gives every die to exactly one piece. Its
// score is thus the prices plus, for each piece, the points less the prices of
// that piece's dice; and no piece does better with its share, among obstacles,
// than it could alone with a free choice. That holds for any price. This one
// leaves the fewest nodes on ten dice, about 80.
const price = 26

// A turn is one die, with the bound on the dice after it. The values fit in a
// byte: no road has more than 56 points above the price.
type turn struct {
	hops   *hops
	prices int              // of this die and all later ones
	profit [squareRoom]byte // the most that a lone piece makes from the later dice
	gain   [squareRoom]byte // how that changes if it takes this die first, as an int8
}

func plan(turns []turn, dice []int) {
	for i, die := range slices.Backward(dice) {
		t, h := &turns[i], &hopsByDie[die]
		t.hops, t.prices = h, price*(len(turns)-i)
		for from := 0; from < start+pieces; from += 4 {
			t.weigh(from, h.to[from])
			t.weigh(from+1, h.to[from+1])
			t.weigh(from+2, h.to[from+2])
			t.weigh(from+3, h.to[from+3])
		}
		if i > 0 {
			t.addGainsTo(&turns[i-1].profit)
		}
	}
}

func (t *turn) weigh(from int, to stop) {
	t.gain[from] = to.points - price + t.profit[to.square%squareRoom] - t.profit[from]
}

// addGainsTo sets earlier to profit + max(gain, 0), eight squares at a time.
func (t *turn) addGainsTo(earlier *[squareRoom]byte) {
	const signs = 0x8080808080808080
	for from := 0; from < start+pieces; from += 8 {
		gains := binary.LittleEndian.Uint64(t.gain[from:])
		losses := gains & signs >> 7 * 0xFF
		profits := binary.LittleEndian.Uint64(t.profit[from:]) + gains&^losses
		binary.LittleEndian.PutUint64(earlier[from:], profits)
	}
}

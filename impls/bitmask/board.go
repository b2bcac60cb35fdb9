package bitmask

// A square is a bit of the node word. Squares are numbered so that a lower one
// is nearer the finish, which makes the lowest set bit the leading piece.
// Start is a queue of four squares, and a finished piece leaves no trace.
const (
	finish = 0
	blue30 = 13
	blue20 = 18
	blue10 = 23
	start  = 32
	pieces = 4

	// squareRoom pads tables so that an index masked to six bits needs no check.
	squareRoom = 64
)

// A node is a whole search state in one word: the occupied squares, then the
// number of dice used, then the score. A move is therefore one addition.
type node uint64

const (
	turnShift  = 40
	scoreShift = 48

	occupancy node = 1<<turnShift - 1
	opening   node = (1<<pieces - 1) << start
)

func (n node) turn() int  { return int(uint8(n >> turnShift)) }
func (n node) score() int { return int(n >> scoreShift) }

// A stop is a square and what it scores.
type stop struct{ square, points uint8 }

// hops says what one die does to the piece on each square.
type hops struct {
	change   [squareRoom]node // added to a node, it makes the move
	blockers [squareRoom]node // the move is legal if none of these bits is set
	to       [squareRoom]stop
}

func (h *hops) add(from uint8, to stop, waitFor node) {
	landing := node(1) << to.square &^ (1 << finish)
	h.change[from] = landing - 1<<from + 1<<turnShift + node(to.points)<<scoreShift
	h.blockers[from] = landing | waitFor
	h.to[from] = to
}

var hopsByDie = func() (byDie [6]hops) {
	centre := []stop{{6, 25}, {4, 30}, {2, 35}, {1, 40}}
	rim := []stop{
		{start, 0}, {31, 2}, {30, 4}, {29, 6}, {28, 8}, {blue10, 10},
		{27, 12}, {26, 14}, {25, 16}, {24, 18}, {blue20, 20},
		{22, 22}, {21, 24}, {20, 26}, {19, 28}, {blue30, 30},
		{11, 32}, {7, 34}, {5, 36}, {3, 38}, {1, 40},
	}
	// The rim goes first, so that each shortcut overwrites its blue square.
	roads := [][]stop{
		rim,
		append([]stop{{blue10, 10}, {17, 13}, {15, 16}, {10, 19}}, centre...),
		append([]stop{{blue20, 20}, {14, 22}, {9, 24}}, centre...),
		append([]stop{{blue30, 30}, {16, 28}, {12, 27}, {8, 26}}, centre...),
	}
	for die := 1; die <= 5; die++ {
		h := &byDie[die]
		for _, road := range roads {
			for i, from := range road {
				to := stop{square: finish}
				if i+die < len(road) {
					to = road[i+die]
				}
				h.add(from.square, to, 0)
			}
		}
		// A piece in the queue waits for the one before it: they are alike,
		// so letting either go first would search everything twice.
		for square := uint8(start + 1); square < start+pieces; square++ {
			h.add(square, h.to[start], 1<<(square-1))
		}
		h.blockers[finish] = ^node(0)
	}
	return byDie
}()

package game

// Limits that hold under any rules.
const (
	MaxDie    = 5
	MaxPieces = 5
	MaxScore  = 999 // of one square; ten such moves still fit the table's numbers
)

// Rules says how the game is played. Start from TrueRules and change values.
type Rules struct {
	Pieces int

	Next     [NumSquares]Square // one step on from each square
	Shortcut [NumSquares]Square // the first step from a blue square, else Nowhere
	Score    [NumSquares]int
	Blockers [NumSquares]Set // a piece on any of these keeps a move from ending here

	// RememberRoutes must be set by rules that treat the copies of a place
	// differently. Without it the copies are merged, which is faster.
	RememberRoutes bool

	ShortcutInPassing bool // a move turns off at a blue square that it passes over
	ShortcutSteps     int  // what the blue arrow costs a move that begins there
	PathMustBeClear   bool // pieces block a move that passes over them

	// How a move ends that just reaches Finish, and one with steps to spare,
	// by the index of the route on which it comes.
	Exact, Overshoot [len(Routes)]Ending

	Leniency
	Mistakes

	Jumps     []Jump          // moves that end elsewhere than the arrows say
	Unchecked []MoveInContext // moves that overlook a piece on Other or, if they are plain, any piece
}

// An Ending says where a move ends, and what is special about ending there.
type Ending struct {
	To       Square
	Bonus    int // on top of the square's score
	Blockers Set // on top of the square's own
}

// Leniency lists the ways to get out of moving. The true rules have none.
type Leniency struct {
	// Who may use up a die without moving.
	FinishedPiecePasses, BlockedPiecePasses, AnyPiecePasses bool
	// MayStopEarly lets a play that leaves dice unused count.
	MayStopEarly bool
}

// A Jump says where a move ends.
type Jump struct {
	From Square
	Die  int
	To   Square
}

// TrueRules returns the rules as the problem states them.
func TrueRules() Rules { return trueRules }

var trueRules = func() Rules {
	r := Rules{Pieces: 4, ShortcutSteps: 1}
	for route := range Routes {
		r.Exact[route].To, r.Overshoot[route].To = Finish, Finish
	}
	for s := range Nowhere {
		r.Next[s] = s + 1
		r.Shortcut[s] = Nowhere
		r.Score[s] = s.Number()
		if s == Finish || s.Number() == 40 {
			r.Next[s] = Finish
		}
		if s.Number() > 0 {
			r.Blockers[s] = s.Copies()
		}
	}
	r.Shortcut[At("10")] = At("inner 13")
	r.Shortcut[At("20")] = At("inner 22")
	r.Shortcut[At("30")] = At("inner 28")
	return r
}()

// A Game is a set of rules made ready to play. It is safe for concurrent use.
type Game struct {
	steps    [MaxDie + 1][NumSquares]step
	pieces   int
	routed   bool
	leniency Leniency
	mistakes Mistakes
}

// A step is what one die does to a piece on one square.
type step struct {
	blockers Set
	points   int16
	to       Square
}

// True is the game as the problem states it.
var True = New(TrueRules())

// New works out every move that the rules allow.
func New(r Rules) *Game {
	g := &Game{pieces: r.Pieces, routed: r.RememberRoutes, leniency: r.Leniency, mistakes: r.Mistakes}
	for die := 1; die <= MaxDie; die++ {
		for from := range Beyond {
			g.steps[die][from] = r.stepTo(r.walk(from, die))
		}
		g.steps[die][Beyond] = r.stepTo(Ending{To: Finish}, 0)
		g.steps[die][Finish].to = Nowhere
	}
	for _, j := range r.Jumps {
		_, passed := r.walk(j.From, j.Die)
		passed &^= j.To.Copies()
		g.steps[j.Die][j.From] = r.stepTo(Ending{To: j.To}, passed)
	}
	for _, m := range r.Unchecked {
		overlooked := m.Other.Set()
		if m.Plain() {
			overlooked = AllSquares
		}
		g.steps[m.Die][m.From].blockers &^= overlooked
	}
	return g
}

// SameMoves reports whether two games allow exactly the same moves, which
// proves that their answers are the same.
func (g *Game) SameMoves(other *Game) bool { return *g == *other }

// Destination is where a die takes a lone piece, or Nowhere.
func (g *Game) Destination(from Square, die int) Square { return g.steps[die][from].to }

// walk follows the arrows, and also returns who would block the squares on the way.
func (r *Rules) walk(from Square, die int) (end Ending, passed Set) {
	last, to := from, from
	if r.Shortcut[from] != Nowhere {
		to = r.Shortcut[from]
		die -= r.ShortcutSteps
	}
	for ; die > 0; die-- {
		if to == Finish {
			return r.Overshoot[last.Route().Index()], passed
		}
		if to != from {
			passed |= r.Blockers[to]
		}
		last = to
		turnsOff := r.ShortcutInPassing && r.Shortcut[to] != Nowhere
		if turnsOff {
			to = r.Shortcut[to]
		} else {
			to = r.Next[to]
		}
	}
	if to == Finish {
		return r.Exact[last.Route().Index()], passed
	}
	return Ending{To: to}, passed
}

func (r *Rules) stepTo(end Ending, passed Set) step {
	if end.To == Nowhere {
		return step{to: Nowhere}
	}
	// The solvers take a negative sum to mean that no play exists.
	points := max(r.Score[end.To]+end.Bonus, 0)
	s := step{to: end.To, points: int16(points), blockers: r.Blockers[end.To] | end.Blockers}
	if r.PathMustBeClear {
		s.blockers |= passed
	}
	if !r.RememberRoutes {
		s.to = s.to.Place()
	}
	return s
}

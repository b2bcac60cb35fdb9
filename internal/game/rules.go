package game

// Limits of the engine.
const (
	MaxDie    = 5
	MaxPieces = 5
)

// Rules says how the game is played. Start from TrueRules and change values.
type Rules struct {
	Pieces int

	Next     [NumSquares]Square // one step on from each square
	Shortcut [NumSquares]Square // the first step from a blue square, else Nowhere
	Score    [NumSquares]int    // never negative
	Blockers [NumSquares]Set    // a piece on any of these keeps a move from ending here

	// RememberRoutes must be set by rules that treat the copies of a place
	// differently. Without it the copies are merged, which is faster.
	RememberRoutes bool

	ShortcutInPassing bool   // a move turns off at a blue square that it passes over
	ShortcutSteps     int    // what the blue arrow costs a move that begins there
	PathMustBeClear   bool   // pieces block a move that passes over them
	OnExactFinish     Square // where a move that just reaches Finish ends
	OnOvershoot       Square // where a move with steps to spare ends

	Leniency

	Jumps     []Jump    // moves that end elsewhere than the arrows say
	Unchecked []Context // moves that overlook a piece on Other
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
	r := Rules{Pieces: 4, ShortcutSteps: 1, OnExactFinish: Finish, OnOvershoot: Finish}
	for s := range Nowhere {
		r.Next[s], r.Shortcut[s], r.Score[s] = s+1, Nowhere, s.Number()
		if s == Finish || s.Number() == 40 {
			r.Next[s] = Finish
		}
		if s != Start && s != Finish {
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
	rules Rules
	steps [MaxDie + 1][NumSquares]step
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
	g := &Game{rules: r}
	for die := 1; die <= MaxDie; die++ {
		for from := range Finish {
			to, passed := r.walk(from, die)
			g.steps[die][from] = r.stepTo(to, passed)
		}
		g.steps[die][Finish].to = Nowhere
	}
	for _, j := range r.Jumps {
		_, passed := r.walk(j.From, j.Die)
		g.steps[j.Die][j.From] = r.stepTo(j.To, passed&^j.To.Copies())
	}
	for _, c := range r.Unchecked {
		g.steps[c.Die][c.From].blockers &^= c.Other.Set()
	}
	return g
}

// Destination is where a die takes a lone piece, or Nowhere.
func (g *Game) Destination(from Square, die int) Square { return g.steps[die][from].to }

// SameMoves reports whether two games allow exactly the same moves, which
// proves that their answers are the same.
func (g *Game) SameMoves(other *Game) bool {
	a, b := &g.rules, &other.rules
	return g.steps == other.steps && a.Pieces == b.Pieces && a.Leniency == b.Leniency
}

// walk follows the arrows, and also returns who would block the squares on the way.
func (r *Rules) walk(from Square, die int) (to Square, passed Set) {
	to = from
	if r.Shortcut[from] != Nowhere {
		to = r.Shortcut[from]
		die -= r.ShortcutSteps
	}
	for ; die > 0; die-- {
		if to == Finish {
			return r.OnOvershoot, passed
		}
		if to != from {
			passed |= r.Blockers[to]
		}
		if r.ShortcutInPassing && r.Shortcut[to] != Nowhere {
			to = r.Shortcut[to]
		} else {
			to = r.Next[to]
		}
	}
	if to == Finish {
		return r.OnExactFinish, passed
	}
	return to, passed
}

func (r *Rules) stepTo(to Square, passed Set) step {
	if to == Nowhere {
		return step{to: Nowhere}
	}
	s := step{to: to, points: int16(r.Score[to]), blockers: r.Blockers[to]}
	if r.PathMustBeClear {
		s.blockers |= passed
	}
	if !r.RememberRoutes {
		s.to = to.Place()
	}
	return s
}

package game

import "slices"

// Mistakes lists the ways to search badly under any rules. The zero value
// searches every play.
type Mistakes struct {
	IgnoresLastDie bool
	Method         Method
	Omitted        Marking // what Backtracking leaves out
}

// A Method is a way to look for the best play.
type Method int

// The methods. All but Exhaustive are small model solvers that follow a wrong
// program step by step.
const (
	Exhaustive   Method = iota
	GreedyFirst         // each die goes to the piece that scores most now, the first among equals
	GreedyLast          // the same, but the last among equals
	Backtracking        // over an array of taken squares
)

// A Marking is a set of the four statements with which backtracking keeps its
// array of taken squares.
type Marking int

// The statements, in the order in which they run.
const (
	ClearOrigin   Marking = 1 << iota // before the recursive call
	MarkLanding                       // before it
	ClearLanding                      // after it
	RestoreOrigin                     // after it
)

// HasTable reports whether Table can compute the game, which takes a search of every play.
func (g *Game) HasTable() bool { return g.mistakes.Method == Exhaustive }

// Slow reports whether Answer tries every play, which takes milliseconds on
// ten dice and four times as long for each further one.
func (g *Game) Slow() bool { return g.mistakes.Method == Backtracking }

func (g *Game) used(dice []int) []int {
	if g.mistakes.IgnoresLastDie && len(dice) > 0 {
		return dice[:len(dice)-1]
	}
	return dice
}

// greedyPlay throws away a die that no piece can use.
func (g *Game) greedyPlay(dice []int) (play Play) {
	p := g.Opening()
	for _, die := range dice {
		best := Move{Die: die, Piece: 1, From: p[0], To: p[0], Passes: true}
		for piece, at := range p[:g.pieces] {
			step := g.steps[die][at]
			if step.to == Nowhere || p.blocks(piece, step.blockers) {
				continue
			}
			winsTie := int(step.points) == best.Points && g.mistakes.Method == GreedyLast
			if best.Passes || int(step.points) > best.Points || winsTie {
				best = Move{Die: die, Piece: piece + 1, From: at, To: step.to, Points: int(step.points)}
			}
		}
		play = append(play, best)
		p = p.After(best)
	}
	return play
}

// A backtracker tries every piece for every die, as most solutions do. A mark
// that it fails to set or clear affects all the branches that follow, so
// nothing can be pruned or remembered.
type backtracker struct {
	game       *Game
	dice       []int
	pieces     Position
	taken      Set
	play, best Play
	bestScore  int
}

func (g *Game) backtrackedPlay(dice []int) Play {
	b := backtracker{game: g, dice: dice, pieces: g.Opening(), play: make(Play, len(dice))}
	b.visit(0, 0)
	return b.best
}

func (b *backtracker) visit(turn, score int) {
	g := b.game
	isOver := turn == len(b.dice)
	counts := isOver || g.leniency.MayStopEarly
	if counts && score > b.bestScore {
		b.best, b.bestScore = slices.Clone(b.play[:turn]), score
	}
	if isOver {
		return
	}
	die := b.dice[turn]
	for piece := range g.pieces {
		from := b.pieces[piece]
		step := &g.steps[die][from]
		blocked := b.taken&step.blockers != 0
		if g.mayPass(from, blocked) {
			b.play[turn] = Move{Die: die, Piece: piece + 1, From: from, To: from, Passes: true}
			b.visit(turn+1, score)
		}
		if blocked || step.to == Nowhere {
			continue
		}
		b.play[turn] = Move{Die: die, Piece: piece + 1, From: from, To: step.to, Points: int(step.points)}
		b.taken &^= b.unlessOmitted(ClearOrigin, from)
		b.taken |= b.unlessOmitted(MarkLanding, step.to)
		b.pieces[piece] = step.to
		b.visit(turn+1, score+int(step.points))
		b.pieces[piece] = from
		b.taken &^= b.unlessOmitted(ClearLanding, step.to)
		b.taken |= b.unlessOmitted(RestoreOrigin, from)
	}
}

func (b *backtracker) unlessOmitted(statement Marking, s Square) Set {
	if b.game.mistakes.Omitted&statement != 0 {
		return 0
	}
	return s.Set()
}

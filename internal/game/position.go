package game

// A Position says where each piece stands. Slots past the game's number of
// pieces hold Nowhere.
type Position [MaxPieces]Square

// Opening is the position before the first die.
func (g *Game) Opening() Position {
	var p Position
	for piece := g.pieces; piece < MaxPieces; piece++ {
		p[piece] = Nowhere
	}
	return p
}

// sorted forgets which piece is which, so that like positions compare equal.
func (p Position) sorted() Position {
	for i := 1; i < len(p); i++ {
		for j := i; j > 0 && p[j] < p[j-1]; j-- {
			p[j], p[j-1] = p[j-1], p[j]
		}
	}
	return p
}

// An option is one way to use a die.
type option struct {
	points int16
	piece  uint8
	to     Square
	passes bool
}

func (p Position) after(o option) Position {
	p[o.piece] = o.to
	return p
}

// An optionList has room for a move by every piece, and a pass.
type optionList [MaxPieces + 1]option

// options lists the ways to use a die, into list. Of neighbouring pieces on
// one square it offers only the first, and of all passes only one.
func (g *Game) options(p *Position, die int, list *optionList) []option {
	pieces := p[:g.pieces]
	var taken, shared Set // the squares with a piece, and those with several
	for _, at := range pieces {
		shared |= taken & at.Set()
		taken |= at.Set()
	}
	steps := &g.steps[die]
	n := 0
	passer := -1 // a piece that may use up the die without moving
	previous := Nowhere
	for piece, at := range pieces {
		if at == previous {
			continue
		}
		previous = at
		s := &steps[at]
		takenByOthers := taken&^at.Set() | shared
		blocked := s.blockers&takenByOthers != 0
		if s.to != Nowhere && !blocked {
			list[n] = option{points: s.points, piece: uint8(piece), to: s.to}
			n++
		}
		if g.mayPass(at, blocked) {
			passer = piece
		}
	}
	if passer >= 0 {
		list[n] = option{piece: uint8(passer), to: p[passer], passes: true}
		n++
	}
	return list[:n]
}

func (g *Game) mayPass(at Square, blocked bool) bool {
	r := &g.leniency
	asBlocked := r.BlockedPiecePasses && blocked
	asFinished := r.FinishedPiecePasses && at == Finish
	return r.AnyPiecePasses || asBlocked || asFinished
}

// impossible marks a position from which the dice cannot all be used. It is
// low enough to stay negative when the points of ten moves are added.
const impossible = -1 << 14

// giveUp is what the remaining dice are worth to a play that stops here.
func (g *Game) giveUp() int {
	if g.leniency.MayStopEarly {
		return 0
	}
	return impossible
}

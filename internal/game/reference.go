package game

// ReferenceName is what the reference solver is called among the built-in ones.
const ReferenceName = "reference"

// BestPlay is the reference solver: it tries every move and remembers what
// each position is worth. It returns nil where no play uses every die. A game
// with Mistakes returns the play that they lead to.
func (g *Game) BestPlay(dice []int) Play {
	dice = g.used(dice)
	switch g.mistakes.Method {
	case GreedyFirst, GreedyLast:
		return g.greedyPlay(dice)
	case Backtracking:
		return g.backtrackedPlay(dice)
	}
	r := g.newReference(dice)
	var play Play
	p := g.Opening()
	for turn := range dice {
		m, found := r.bestMove(turn, p)
		if !found {
			break
		}
		play = append(play, m)
		p = p.After(m)
	}
	return play
}

// bestMove returns the first move that keeps all that the position is worth.
func (r reference) bestMove(turn int, p Position) (Move, bool) {
	goal := r.worth(turn, p)
	for _, m := range r.game.Moves(p, r.dice[turn]) {
		rest := r.worth(turn+1, p.After(m))
		if rest >= 0 && m.Points+rest == goal {
			return m, true
		}
	}
	return Move{}, false
}

// BestFrom is the reference's answer for a game that begins at any position.
func (g *Game) BestFrom(p Position, dice []int) int {
	return max(g.newReference(dice).worth(0, p), 0)
}

// Worths returns a function that gives the most that the dice from a turn on can
// add to a position, which is far below zero if they cannot all be used.
func (g *Game) Worths(dice []int) func(turn int, p Position) int { return g.newReference(dice).worth }

type reference struct {
	game  *Game
	dice  []int
	known []map[Position]int // by turn
}

func (g *Game) newReference(dice []int) reference {
	return reference{g, dice, make([]map[Position]int, len(dice))}
}

// worth is the most that the dice from turn on can add, or impossible.
func (r reference) worth(turn int, p Position) int {
	if turn == len(r.dice) {
		return 0
	}
	p = p.sorted()
	if best, ok := r.known[turn][p]; ok {
		return best
	}
	best := r.game.giveUp()
	for _, o := range r.game.options(&p, r.dice[turn], new(optionList)) {
		if rest := r.worth(turn+1, p.after(o)); rest >= 0 {
			best = max(best, int(o.points)+rest)
		}
	}
	if r.known[turn] == nil {
		r.known[turn] = map[Position]int{}
	}
	r.known[turn][p] = best
	return best
}

// SomePlayScores reports whether a play that uses every die scores exactly so much.
func (g *Game) SomePlayScores(dice []int, score int) bool {
	type state struct {
		turn, left int
		position   Position
	}
	r := g.newReference(dice)
	failed := map[state]bool{}
	var canEarn func(s state) bool
	canEarn = func(s state) bool {
		if s.turn == len(dice) {
			return s.left == 0
		}
		isOutOfReach := s.left < 0 || s.left > r.worth(s.turn, s.position)
		if isOutOfReach || failed[s] {
			return false
		}
		for _, m := range g.Moves(s.position, dice[s.turn]) {
			if canEarn(state{s.turn + 1, s.left - m.Points, s.position.After(m).sorted()}) {
				return true
			}
		}
		failed[s] = true
		return false
	}
	return canEarn(state{0, score, g.Opening()})
}

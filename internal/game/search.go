package game

import "slices"

const (
	// searchDice is the longest game left to the search, whose cost is
	// exponential; the reference's is not.
	searchDice = 12
	// diePrice is about what a die earns in a good play. Any price from zero
	// up gives a safe bound; this one gives a tight one.
	diePrice = 23
)

// Answer is the score of BestPlay, found quickly enough to try thousands of
// altered rules on a game.
func (g *Game) Answer(dice []int) int {
	if len(dice) > searchDice {
		return g.BestPlay(dice).Score()
	}
	s := search{game: g, dice: dice}
	s.price()
	s.improve(0, g.Opening(), 0)
	return s.best
}

// A search is a branch and bound over one game.
type search struct {
	game *Game
	dice []int
	best int
	// profit[turn][square] is the most that a lone piece there can gain from
	// the remaining dice if it pays diePrice for each one that it takes.
	profit [searchDice + 1][NumSquares + 1]int16
}

func (s *search) price() {
	for turn, die := range slices.Backward(s.dice) {
		now, later := &s.profit[turn], &s.profit[turn+1]
		for at := range Finish {
			step := &s.game.steps[die][at]
			now[at] = max(later[at], step.points-diePrice+later[step.to])
		}
	}
}

// ceiling is at least what the dice from turn on can add. Any play hands each
// die to one piece at most, and no piece can profit more from its share than
// it could alone with a free choice; the prices are then added back.
func (s *search) ceiling(turn int, p *Position) int {
	profit := &s.profit[turn]
	return diePrice*(len(s.dice)-turn) + int(profit[p[0]]+profit[p[1]]+profit[p[2]]+profit[p[3]]+profit[p[4]])
}

// ceilingAfter turns the ceiling of p at turn into that of the option taken
// on the turn before, its points included.
func (s *search) ceilingAfter(ceiling, turn int, p *Position, o option) int {
	return ceiling + int(o.points+s.profit[turn][o.to]-s.profit[turn][p[o.piece]])
}

func (s *search) improve(turn int, p Position, score int) {
	if turn == len(s.dice) || s.game.rules.MayStopEarly {
		s.best = max(s.best, score)
	}
	if turn == len(s.dice) {
		return
	}
	ceiling := score + s.ceiling(turn+1, &p)
	for _, o := range s.game.options(&p, s.dice[turn], new(optionList)) {
		if s.ceilingAfter(ceiling, turn+1, &p, o) > s.best {
			s.improve(turn+1, p.after(o), score+int(o.points))
		}
	}
}

package game

import (
	"math"
	"slices"
)

// SearchDice is the longest game that Answer leaves to branch and bound, whose
// cost is exponential. Longer ones go to the reference solver.
const SearchDice = 12

// Answer is the score of BestPlay, found quickly enough to try thousands of
// altered rules on a game. Under the true rules it is the arbiter of every
// cross-check.
func (g *Game) Answer(dice []int) int { return g.AnswerWithin(dice, 0, math.MaxInt) }

// Answers reports whether Answer is the given number, and is quicker.
func (g *Game) Answers(dice []int, answer int) bool {
	return isPossibleAnswer(answer) && g.AnswerWithin(dice, answer-1, answer+1) == answer
}

// isPossibleAnswer rules out the numbers around which a range would overflow.
func isPossibleAnswer(n int) bool { return n >= 0 && n < math.MaxInt }

// AnswerWithin is Answer, clamped to a range. A narrow range is quicker.
func (g *Game) AnswerWithin(dice []int, low, high int) int {
	answer, _ := g.answerWithin(dice, low, high)
	return answer
}

// answerWithin also returns about how many positions it looked at.
func (g *Game) answerWithin(dice []int, low, high int) (answer, work int) {
	const setUp = 40 // costs as much as this many positions
	used := g.used(dice)
	canBeBounded := 0 < len(used) && len(used) <= SearchDice && g.mistakes.Method == Exhaustive
	if !canBeBounded {
		score := g.BestPlay(dice).Score()
		return min(max(score, low), high), setUp
	}
	s := search{game: g, dice: used, best: max(low, 0), enough: high}
	s.choosePrice()
	s.improve(0, g.Opening(), 0)
	return min(s.best, high), setUp + s.visited
}

// A search is a branch and bound over one game.
//
// Its bound is a Lagrangian relaxation. The rule that each die moves one piece
// is dropped, and a piece instead pays a price for each die that it takes. The
// pieces are then independent, and each one's best profit is easy to work out.
// No real play scores more than those profits plus the price of all the dice,
// whatever the price.
type search struct {
	game           *Game
	dice           []int
	best           int
	enough         int // the search ends when best reaches this
	visited        int
	price          int
	line, bestLine [SearchDice]int8 // the piece that takes each die, or passed
	// profit[turn][square] is the most that a lone piece there can gain from the remaining dice.
	profit [SearchDice + 1][NumSquares + 1]int16
}

const passed = -1

// choosePrice starts from about what a die earns in a good play, which gives a
// tight bound. On an altered board where dice earn far more, it raises the price.
func (s *search) choosePrice() {
	const usual, margin = 23, 8
	opening := s.game.Opening()
	s.setPrice(usual)
	for s.bound(0, &opening) > (s.price+margin)*len(s.dice) {
		s.setPrice(s.price + s.price/5)
	}
}

func (s *search) setPrice(price int) {
	s.price = price
	for turn, die := range slices.Backward(s.dice) {
		now, later, steps := &s.profit[turn], &s.profit[turn+1], &s.game.steps[die]
		for at := range Finish {
			ifItMoves := steps[at].points - int16(price) + later[steps[at].to]
			now[at] = max(later[at], ifItMoves)
		}
	}
}

// bound is at least what the dice from turn on can add.
func (s *search) bound(turn int, p *Position) int {
	profit := &s.profit[turn]
	// The pieces are added in pairs, which cannot overflow, and without a loop, which is slower.
	profits := int(profit[p[0]]+profit[p[1]]) + int(profit[p[2]]+profit[p[3]]) + int(profit[p[4]])
	return s.price*(len(s.dice)-turn) + profits
}

// improve looks for a play that beats the best, among those that begin with s.line up to a turn.
func (s *search) improve(turn int, p Position, score int) {
	g := s.game
	s.visited++
	isOver := turn == len(s.dice)
	counts := isOver || g.leniency.MayStopEarly
	if counts && score > s.best {
		s.best, s.bestLine = score, s.line
	}
	if isOver {
		return
	}

	steps, later := &g.steps[s.dice[turn]], &s.profit[turn+1]
	ifAllStay := score + s.bound(turn+1, &p)
	previous := Nowhere
	for piece, at := range p[:g.pieces] {
		isTwin := at == previous // its move would lead to the same position
		previous = at
		step := &steps[at]
		gain := int(step.points + later[step.to] - later[at])
		isWorthTrying := ifAllStay+gain > s.best && s.best < s.enough
		if !isWorthTrying || isTwin {
			continue
		}
		if step.to == Nowhere || p.blocks(piece, step.blockers) {
			continue
		}
		moved := p
		moved[piece] = step.to
		s.line[turn] = int8(piece)
		s.improve(turn+1, moved, score+int(step.points))
	}

	isLenient := g.leniency != Leniency{}
	if isLenient && ifAllStay > s.best && g.canPass(p, s.dice[turn]) {
		s.line[turn] = passed
		s.improve(turn+1, p, score)
	}
}

func (g *Game) canPass(p Position, die int) bool {
	for piece, at := range p[:g.pieces] {
		if g.mayPass(at, p.blocks(piece, g.steps[die][at].blockers)) {
			return true
		}
	}
	return false
}

// blocks reports whether any piece but the mover stands on one of the blockers.
func (p Position) blocks(mover int, blockers Set) bool {
	p[mover] = Nowhere
	others := p[0].Set() | p[1].Set() | p[2].Set() | p[3].Set() | p[4].Set()
	return others&blockers != 0
}

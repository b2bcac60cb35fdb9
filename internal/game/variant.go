package game

import "math"

// Diagnosis asks what thousands of slightly different games answer on the same
// dice. Most answer as the game that they were made from, and that can usually
// be proved without a search: its best play is still legal, and the bound of
// the search rules out every play through a move that has become better.

// A Variant is a game, with how it differs from a base game.
type Variant struct {
	*Game
	comparable bool            // the games differ only in their moves
	better     []Jump          // the moves that are not simply the base's, or the base's made worse
	changed    [MaxDie + 1]Set // by die, the places from which some move differs at all

	// Work adds up the positions that answering has looked at. So a Variant is for one goroutine.
	Work int
}

// VariantOf compares the game with a base.
func (g *Game) VariantOf(base *Game) Variant {
	v := Variant{Game: g, comparable: g.pieces == base.pieces && g.leniency == base.leniency && !g.leniency.MayStopEarly && g.mistakes == base.mistakes && g.HasTable()}
	for die := 1; die <= MaxDie; die++ {
		for from := range Finish {
			now, before := &g.steps[die][from], &base.steps[die][from]
			noBetter := base.forget(now.to) == before.to && now.points <= before.points && now.blockers&before.blockers == before.blockers
			if base.forget(now.to) != before.to || now.points != before.points || now.blockers != before.blockers {
				v.changed[die] |= from.Place().Set()
			}
			// Where a blocked move may pass, blocking one can make a play better.
			v.comparable = v.comparable && (!g.leniency.BlockedPiecePasses || now.blockers == before.blockers)
			if now.to != Nowhere && !noBetter {
				v.better = append(v.better, Jump{from, die, now.to})
			}
		}
	}
	v.comparable = v.comparable && (g.routed || !base.routed)
	return v
}

// forget returns the square that the game uses for s.
func (g *Game) forget(s Square) Square {
	if g.routed {
		return s
	}
	return s.Place()
}

// A Solution is a base game's answer to ten dice, with what proves the answers of its variants.
type Solution struct {
	search
	all  []int           // the dice, of which the search may ignore the last
	used [MaxDie + 1]Set // by die, the places that the best play moves from
	// reach[turn][square] is the most profit with which a lone piece can be there.
	reach [InputDice + 1][NumSquares + 1]int16
}

const unreachable = math.MinInt16 / 2

// Solve answers ten dice.
func (g *Game) Solve(dice []int) *Solution {
	s := &Solution{search: search{game: g, dice: g.used(dice), enough: math.MaxInt}, all: dice}
	if !g.HasTable() {
		s.best = g.Answer(dice)
		return s
	}
	s.choosePrice()
	s.improve(0, g.Opening(), 0)
	p := g.Opening()
	for turn, piece := range s.bestLine[:len(s.dice)] {
		if die := s.dice[turn]; piece == passed || s.best == 0 {
			s.used[die] = AllSquares // whether a die may be thrown away can depend on any piece
		} else {
			s.used[die] |= p[piece].Place().Set()
			p[piece] = g.steps[die][p[piece]].to
		}
	}
	for at := Start + 1; at <= Nowhere; at++ {
		s.reach[0][at] = unreachable
	}
	for turn, die := range s.dice {
		now, next := &s.reach[turn], &s.reach[turn+1]
		*next = *now
		for at := range Finish {
			if step := &g.steps[die][at]; now[at] > unreachable {
				next[step.to] = max(next[step.to], now[at]+step.points-int16(s.price))
			}
		}
	}
	return s
}

// Answer is the base game's answer.
func (s *Solution) Answer() int { return s.best }

// AnswerWithin is the variant's AnswerWithin on the same dice.
func (s *Solution) AnswerWithin(v *Variant, low, high int) int {
	if v.Work++; !v.comparable {
		return v.search(s.all, low, high)
	}
	replayed := s.best
	if s.usesChanged(v) {
		replayed = s.replay(v.Game)
	}
	if !s.mayImprove(v) {
		if high = max(min(high, s.best), low); replayed == s.best {
			return high
		}
	}
	if low = max(low, replayed); low >= high {
		return high
	}
	return v.search(s.all, low, high)
}

func (v *Variant) search(dice []int, low, high int) int {
	answer, work := v.answerWithin(dice, low, high)
	v.Work += work
	return answer
}

func (s *Solution) usesChanged(v *Variant) bool {
	return s.used[1]&v.changed[1]|s.used[2]&v.changed[2]|s.used[3]&v.changed[3]|s.used[4]&v.changed[4]|s.used[5]&v.changed[5] != 0
}

// Answers reports whether the variant's answer to the same dice is the given number.
func (s *Solution) Answers(v *Variant, answer int) bool {
	return answer >= 0 && answer < math.MaxInt && s.AnswerWithin(v, answer-1, answer+1) == answer
}

// replay returns the score of the best play in another game, or 0 if it is illegal there.
func (s *Solution) replay(g *Game) (score int) {
	p := g.Opening()
	for turn, piece := range s.bestLine[:len(s.dice)] {
		if piece == passed {
			if !g.canPass(p, s.dice[turn]) {
				return 0
			}
			continue
		}
		step := &g.steps[s.dice[turn]][p[piece]]
		if step.to == Nowhere || p.blocks(int(piece), step.blockers) {
			return 0
		}
		p[piece], score = step.to, score+int(step.points)
	}
	return score
}

// mayImprove reports false if no play through a better move can beat the answer.
func (s *Solution) mayImprove(v *Variant) bool {
	others := s.price*len(s.dice) + (s.game.pieces-1)*int(s.profit[0][Start])
	reached, profitsHold := false, true
	for _, move := range v.better {
		gain := int(v.steps[move.Die][move.From].points) - s.price
		for turn, die := range s.dice {
			if die != move.Die {
				continue
			}
			rest, before := gain+int(s.profit[turn+1][move.To]), s.reach[turn][s.game.forget(move.From)]
			profitsHold = profitsHold && rest <= int(s.profit[turn][move.From])
			reached = reached || before > unreachable
			if reached && !profitsHold || before > unreachable && others+int(before)+rest > s.best {
				return true
			}
		}
	}
	return false
}

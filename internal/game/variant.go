package game

import "math"

// Diagnosis asks what thousands of slightly different games answer on the same
// dice. Most answer as the base game that they were made from, and that can
// usually be proved without a search.
//
// Take the dice 1 2 3 4 1 2 3 4 1 2 under the true rules. Solve finds a best
// play, which scores 190 and lands on inner 25 twice and never on 38.
//
//   - Let a variant score 38 as 36. The best play makes no changed move, so the
//     variant scores at least 190. No move has become better, so it scores at
//     most 190. Its answer is 190.
//   - Let it score 38 as 39. It still scores at least 190. The moves onto 38 have
//     become better, so mayImprove works out the search's bound for the plays
//     that make one. If that is at most 190, so is the answer.
//   - Let it score inner 25 as 24. The best play is replayed, and now scores 188.
//     No move has become better, so the answer lies from 188 to 190, and a search
//     of that narrow range finds it quickly.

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
	v := Variant{Game: g}
	blockersDiffer := false
	for die := 1; die <= MaxDie; die++ {
		for from := range Finish {
			now, before := &g.steps[die][from], &base.steps[die][from]
			sameEnd := base.forget(now.to) == before.to
			if sameEnd && now.points == before.points && now.blockers == before.blockers {
				continue
			}
			v.changed[die] |= from.Place().Set()
			if now.blockers != before.blockers {
				blockersDiffer = true
			}
			stillBlocked := now.blockers&before.blockers == before.blockers
			noBetter := sameEnd && now.points <= before.points && stillBlocked
			if now.to != Nowhere && !noBetter {
				v.better = append(v.better, Jump{from, die, now.to})
			}
		}
	}
	// Where a blocked move may pass, blocking one can make a play better.
	blockingMayHelp := blockersDiffer && g.leniency.BlockedPiecePasses
	v.comparable = g.searchesLike(base) && !blockingMayHelp
	return v
}

// searchesLike reports whether a play of base is a whole play of g, if g allows its moves.
func (g *Game) searchesLike(base *Game) bool {
	sameKindOfPlay := g.pieces == base.pieces && g.leniency == base.leniency && g.mistakes == base.mistakes
	forgetsRoutes := base.routed && !g.routed
	return sameKindOfPlay && !forgetsRoutes && g.hasWholeBestPlay()
}

// hasWholeBestPlay reports whether the answer comes from a search whose plays use every die.
func (g *Game) hasWholeBestPlay() bool { return g.HasTable() && !g.leniency.MayStopEarly }

// forget returns the square that the game uses for s.
func (g *Game) forget(s Square) Square {
	if g.routed {
		return s
	}
	return s.Place()
}

func (v *Variant) search(dice []int, low, high int) int {
	answer, work := v.answerWithin(dice, low, high)
	v.Work += work
	return answer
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
	if !g.hasWholeBestPlay() { // no variant is comparable, so only the answer is of use
		s.best = g.Answer(dice)
		return s
	}
	s.choosePrice()
	s.improve(0, g.Opening(), 0)
	s.findUsed()
	s.findReach()
	return s
}

func (s *Solution) findUsed() {
	p := s.game.Opening()
	for turn, die := range s.dice {
		piece := s.bestLine[turn]
		noPlay := s.best == 0
		if noPlay || piece == passed {
			s.used[die] = AllSquares // whether a die can be played or thrown away may depend on any piece
			continue
		}
		s.used[die] |= p[piece].Place().Set()
		p[piece] = s.game.steps[die][p[piece]].to
	}
}

func (s *Solution) findReach() {
	for at := Start + 1; at <= Nowhere; at++ {
		s.reach[0][at] = unreachable
	}
	for turn, die := range s.dice {
		now, next := &s.reach[turn], &s.reach[turn+1]
		*next = *now
		for at := range Finish {
			if now[at] > unreachable {
				step := &s.game.steps[die][at]
				next[step.to] = max(next[step.to], now[at]+step.points-int16(s.price))
			}
		}
	}
}

// Answer is the base game's answer.
func (s *Solution) Answer() int { return s.best }

// Answers reports whether the variant's answer to the same dice is the given number.
func (s *Solution) Answers(v *Variant, answer int) bool {
	return isPossibleAnswer(answer) && s.AnswerWithin(v, answer-1, answer+1) == answer
}

// AnswerWithin is the variant's AnswerWithin on the same dice.
func (s *Solution) AnswerWithin(v *Variant, low, high int) int {
	v.Work++
	if !v.comparable {
		return v.search(s.all, low, high)
	}
	atLeast := s.best
	if s.usesChanged(v) {
		atLeast = s.replay(v.Game)
	}
	if !s.mayImprove(v) {
		high = max(min(high, s.best), low)
	}
	low = max(low, atLeast)
	if low >= high {
		return high
	}
	return v.search(s.all, low, high)
}

// usesChanged reports whether the best play may make a move that the variant has changed.
func (s *Solution) usesChanged(v *Variant) bool {
	var both Set
	for die := 1; die <= MaxDie; die++ {
		both |= s.used[die] & v.changed[die]
	}
	return both != 0
}

// replay returns the score of the best play in another game, or 0 if it is illegal there.
func (s *Solution) replay(g *Game) int {
	score := 0
	p := g.Opening()
	for turn, die := range s.dice {
		piece := s.bestLine[turn]
		if piece == passed {
			if !g.canPass(p, die) {
				return 0
			}
			continue
		}
		step := &g.steps[die][p[piece]]
		if step.to == Nowhere || p.blocks(int(piece), step.blockers) {
			return 0
		}
		p[piece] = step.to
		score += int(step.points)
	}
	return score
}

// mayImprove reports false if no play through a better move can beat the answer.
func (s *Solution) mayImprove(v *Variant) bool {
	// This is the bound on everything but the one piece that makes the move.
	others := s.price*len(s.dice) + (s.game.pieces-1)*int(s.profit[0][Start])
	someReachable, profitsHold := false, true
	for _, move := range v.better {
		gain := int(v.steps[move.Die][move.From].points) - s.price
		for turn, die := range s.dice {
			if die != move.Die {
				continue
			}
			before := int(s.reach[turn][s.game.forget(move.From)])
			fromHere := gain + int(s.profit[turn+1][move.To])
			if fromHere > int(s.profit[turn][move.From]) {
				profitsHold = false
			}
			if before > unreachable {
				someReachable = true
				if others+before+fromHere > s.best {
					return true
				}
			}
			// The bound rests on the base's profits, so it proves nothing once one is too low.
			if someReachable && !profitsHold {
				return true
			}
		}
	}
	return false
}

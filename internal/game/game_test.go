package game_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestTableMatchesTheKnownFacts(t *testing.T) {
	for _, jobs := range []int{1, 7} {
		table := game.True.Table(jobs)
		assert.Equal(t, "f60ee382c644fd0d788841164887055146d3dd4c1b24993fedcef01227a12881", fmt.Sprintf("%x", sha256.Sum256(table.Bytes())))

		bins, sum := table.Histogram(), 0
		for _, bin := range bins {
			sum += bin.Answer * bin.Inputs
		}
		require.Len(t, bins, 168)
		assert.Equal(t, 2_097_858_958, sum)
		assert.Equal(t, game.Bin{Answer: 113, Inputs: 1, Simplest: game.InputOf([]int{1, 1, 1, 1, 1, 1, 1, 1, 1, 5})}, bins[0])
		assert.Equal(t, game.Bin{Answer: 284, Inputs: 1, Simplest: game.InputOf([]int{4, 5, 3, 1, 1, 2, 1, 1, 1, 1})}, bins[167])
	}
}

func TestBestPlayReplaysToTheGroundTruth(t *testing.T) {
	for _, c := range solvertest.GroundTruth(t) {
		play := game.True.BestPlay(c.Dice)
		assert.Equal(t, c.Want, play.Score(), "%v", c.Where)
		assert.Equal(t, c.Want, game.True.Answer(c.Dice), "%v", c.Where)
		if c.Want == 0 {
			assert.Nil(t, play, "%v", c.Where)
		} else {
			assert.Nil(t, game.True.Referee(c.Dice, play), "%v", c.Where)
		}
	}
}

func TestReferenceSearchTableAndRefereeAgreeOnAlteredRules(t *testing.T) {
	altered := [][]string{
		{"three-pieces", "overshoot-forbidden"}, // some inputs cannot be played
		{"three-pieces", "finish-holds-one", "play-may-stop-early"},
		{"last-die-ignored", "one-piece"}, {"jump-8-by-2-to-start"}, {"jump-20-by-1-to-20"}, {"arrow-40-to-2"},
		{"unchecked-start-by-5-onto-10", "routes-never-meet"},
		{"overshoot-rests-alone-via-20", "score-40-as-999", "arrow-40-to-38"},
	}
	for _, f := range faults.In(faults.Named) {
		altered = append(altered, []string{f.ID})
	}
	games := gen.Games(gen.Mixed, 1, 100, game.InputDice)
	for _, ids := range altered {
		g := faults.Game(solvertest.Faults(t, ids...)...)
		table := g.Table(2)
		for _, dice := range games {
			play := g.BestPlay(dice)
			require.Equal(t, play.Score(), g.Answer(dice), "search, %v, %v", ids, dice)
			require.EqualValues(t, play.Score(), table[game.InputOf(dice)], "table, %v, %v", ids, dice)
			if play != nil {
				require.Nil(t, g.Referee(dice, play), "referee, %v, %v", ids, dice)
			}
		}
	}
}

func TestRefereeNamesTheFirstFoul(t *testing.T) {
	move := func(die, piece int, from, to string, points int) game.Move {
		return game.Move{Die: die, Piece: piece, From: game.At(from), To: game.At(to), Points: points}
	}
	first := move(5, 1, "start", "10", 10)
	home := game.Play{first, move(5, 1, "10", "inner 30", 30), move(5, 1, "inner 30", "finish", 0)}
	for want, play := range map[string]game.Play{
		"move 2: the die is 5, not 4":                     {first, move(4, 2, "start", "8", 8)},
		"move 2: there is no piece 5":                     {first, move(5, 5, "start", "10", 10)},
		"move 2: piece 2 is on start, not 10":             {first, move(5, 2, "10", "inner 30", 30)},
		"move 2: a 5 from 10 ends on inner 30, not 20":    {first, move(5, 1, "10", "20", 20)},
		"move 2: piece 1 on 10 is in the way":             {first, move(5, 2, "start", "10", 10), move(1, 9, "2", "2", 0)},
		"move 2: inner 30 scores 30, not 31":              {first, move(5, 1, "10", "inner 30", 31)},
		"move 2: the die is thrown away":                  {first, {Die: 5, Piece: 2, Passes: true}},
		"move 2: the play stops before every die is used": {first},
		"move 4: piece 1 has already finished":            append(slices.Clone(home), move(5, 1, "finish", "finish", 0)),
		"move 5: no die is left":                          append(slices.Clone(home), move(5, 2, "start", "10", 10), first),
	} {
		foul := game.True.Referee([]int{5, 5, 5, 5}, play)
		require.NotNil(t, foul, want)
		assert.Equal(t, want, foul.Error())
	}
}

// bestWithout is a brute force over every play that never makes the move.
func bestWithout(g *game.Game, p game.Position, dice []int, banned game.MoveInContext) int {
	if len(dice) == 0 {
		return 0
	}
	best := -1000
	for _, m := range g.Moves(p, dice[0]) {
		others := p
		others[m.Piece-1] = game.Nowhere
		if m.From != banned.From || m.Die != int(banned.Die) || !slices.Contains(others[:], banned.Other) {
			best = max(best, m.Points+bestWithout(g, p.After(m), dice[1:], banned))
		}
	}
	return best
}

func TestAMoveIsNeededExactlyIfForbiddingItLowersTheScore(t *testing.T) {
	rules := game.TrueRules()
	rules.RememberRoutes = true
	routed := game.New(rules)
	for _, dice := range gen.Games(gen.Mixed, 3, 6, game.InputDice) {
		var want []game.MoveInContext
		p := routed.Opening()
		for _, m := range routed.BestPlay(dice) {
			for piece, other := range p {
				c := game.MoveInContext{From: m.From, Die: uint8(m.Die), Other: other}
				if piece != m.Piece-1 && !slices.Contains(want, c) && bestWithout(routed, routed.Opening(), dice, c) < routed.Answer(dice) {
					want = append(want, c)
				}
			}
			p = p.After(m)
		}
		assert.ElementsMatch(t, want, game.Needs(game.InputOf(dice)), "%v", dice)
	}
}

func TestSquareNames(t *testing.T) {
	assert.Equal(t, 33, game.Places().Len())
	assert.Equal(t, "inner 30 via 20", game.At("inner 30").Via(20).FullString())
	assert.Equal(t, "40", game.At("40").Via(10).String())
	assert.Equal(t, "40 via the rim", game.At("40").FullString())
	assert.NotEqual(t, game.At("16"), game.At("inner 16"))
}

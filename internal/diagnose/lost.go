package diagnose

import (
	"math"
	"slices"
	"sync"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
)

// Lost says that a program's wrong answers are those of legal plays, only not the
// best ones. That is what pruning too much looks like from outside.
type Lost struct {
	// The last Dice moves of the best play that is shown earn Earned points. Of all
	// numbers of dice, this is where the lost plays earn the most beyond what is usual.
	Dice, Earned int
}

// lostPlays returns nil unless each wrong output is the score of a legal play.
func lostPlays(wrong []Observation) *Lost {
	var plays []game.Play
	for _, o := range wrong {
		if !game.True.SomePlayScores(o.Dice, o.Got) {
			return nil
		}
		plays = append(plays, game.True.BestPlay(o.Dice))
	}
	lost, mostUnusual := &Lost{}, math.Inf(-1)
	for dice := 1; dice < game.InputDice; dice++ {
		// A bound that fails here has failed on every one of the plays, so the least counts.
		least := slices.Min(earnings(plays, dice))
		mean, deviation := meanAndDeviation(earnings(usualPlays(), dice))
		if unusual := (least - mean) / deviation; unusual > mostUnusual {
			lost.Dice, mostUnusual = dice, unusual
		}
	}
	return lost
}

var usualPlays = sync.OnceValue(func() (plays []game.Play) {
	for _, dice := range gen.Games(gen.Uniform, 1, 100, game.InputDice) {
		plays = append(plays, game.True.BestPlay(dice))
	}
	return plays
})

func earnings(plays []game.Play, lastDice int) (earned []float64) {
	for _, play := range plays {
		earned = append(earned, float64(play.EarnedByLast(lastDice)))
	}
	return earned
}

func meanAndDeviation(values []float64) (mean, deviation float64) {
	n := float64(len(values))
	for _, value := range values {
		mean += value / n
	}
	variance := 0.0
	for _, value := range values {
		variance += (value - mean) * (value - mean) / n
	}
	return mean, math.Sqrt(variance)
}

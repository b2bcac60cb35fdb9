package diagnose

import (
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
)

// Evidence shows an explanation at work on one game.
type Evidence struct {
	Legal, Faulty game.Play // a best play under each set of rules
	// Refused is set if the faulty answer is too low. Foul is then the first
	// move of Legal that the faulty rules object to, and otherwise the first
	// illegal move of Faulty.
	Refused bool
	Foul    *game.Foul
}

// Evidence plays a game that the explanation gets wrong under both sets of rules.
func (e Explanation) Evidence(dice []int) Evidence {
	faulty := faults.Game(e...)
	ev := Evidence{Legal: game.True.BestPlay(dice), Faulty: faulty.BestPlay(dice)}
	if ev.Refused = ev.Faulty.Score() < ev.Legal.Score(); ev.Refused {
		ev.Foul = faulty.Referee(dice, ev.Legal)
	} else {
		ev.Foul = game.True.Referee(dice, ev.Faulty)
	}
	return ev
}

package faults

import (
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// searchMistakes lists the common ways to know the rules and still miss the best play.
func searchMistakes() []*Fault {
	const method = "method"
	tryAll := lang.Say("The best move now may spoil later ones: try every piece for every die, and keep the best total.")
	marking := func(id string, omitted game.Marking, asIf, advice lang.Phrase) *Fault {
		return &Fault{
			ID: id, Entry: method, AsIf: asIf, Rule: lang.Say("A square is taken exactly while a piece stands on it: %v", advice),
			apply: func(r *game.Rules) { r.Method, r.Omitted = game.Backtracking, r.Omitted|omitted },
		}
	}
	return inFamily(SearchMistake, []*Fault{
		{
			ID:    "last-die-ignored",
			AsIf:  lang.Say("the last die were never played"),
			Rule:  lang.Say("All ten dice are played: look at the depth at which the search stops, and at the loop that reads them."),
			apply: func(r *game.Rules) { r.IgnoresLastDie = true },
		},
		{
			ID: "greedy-choice", Entry: method, Rule: tryAll,
			AsIf:  lang.Say("each die went to the piece that scores most at once"),
			apply: func(r *game.Rules) { r.Method = game.GreedyFirst },
		},
		{
			ID: "greedy-choice-last-of-equals", Entry: method, Rule: tryAll,
			AsIf:  lang.Say("each die went to the last of the pieces that score most at once"),
			apply: func(r *game.Rules) { r.Method = game.GreedyLast },
		},
		marking("landing-never-marked", game.MarkLanding,
			lang.Say("the square where a move ends were never marked as taken"), lang.Say("mark the landing square before the recursive call.")),
		marking("landing-never-cleared", game.ClearLanding,
			lang.Say("a square stayed marked after the move onto it was undone"), lang.Say("clear the landing square after the recursive call.")),
		marking("origin-never-cleared", game.ClearOrigin,
			lang.Say("a square stayed marked after its piece had left"), lang.Say("clear the square that the piece leaves before the recursive call.")),
		marking("origin-never-restored", game.RestoreOrigin,
			lang.Say("a piece that was put back did not mark its square again"), lang.Say("mark the square that the piece returns to after the recursive call.")),
		marking("marks-never-cleared", game.ClearOrigin|game.ClearLanding,
			lang.Say("a square, once visited, stayed marked for the whole search"), lang.Say("clear a mark when its piece leaves, and when its move is undone.")),
	})
}

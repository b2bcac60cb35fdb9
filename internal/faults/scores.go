package faults

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// highestListedScore ends the catalogue's list of wrong scores. Higher ones, up
// to game.MaxScore, have ids too, and are made when they are asked for.
const highestListedScore = 50

// wrongScore gives a place, or only one route's copy of it, another score.
func wrongScore(s game.Square, oneCopy bool, score int) *Fault {
	id, name, squares := s.String(), s.Name(), s.Copies()
	if oneCopy {
		id, name, squares = s.FullString(), s.FullName(), s.Set()
	}
	f := &Fault{
		ID: slug("score " + id + " as " + strconv.Itoa(score)), Family: WrongScore, Entry: "score " + id,
		AsIf: lang.Say("%v scored %d", name, score),
		Rule: lang.Say("A move to %v scores %d: look at the table of scores.", s, s.Number()),
		apply: func(r *game.Rules) {
			r.RememberRoutes = r.RememberRoutes || oneCopy
			for copied := range squares.All() {
				r.Score[copied] += score - s.Number()
			}
		},
	}
	if score == highestListedScore {
		f.rescored = func(score int) *Fault { return wrongScore(s, oneCopy, score) }
	}
	return f
}

// scoreSlips makes each score off by one, and swaps those of neighbours.
func scoreSlips() (all []*Fault) {
	for place := range (scoringPlaces | game.Finish.Set()).All() {
		for _, score := range []int{place.Number() - 1, place.Number() + 1} {
			if score >= 0 {
				all = append(all, wrongScore(place, false, score))
			}
		}
		all = append(all, swappedScores(place, 1)...)
	}
	return inFamily(ScoreSlip, all)
}

// swappedScores swaps the score of a place with that of each place some steps on.
func swappedScores(place game.Square, steps int) (all []*Fault) {
	rules := game.TrueRules()
	for _, later := range []game.Square{rules.Next[place], rules.Shortcut[place]} {
		for i := 1; i < steps && later != game.Nowhere; i++ {
			later = rules.Next[later]
		}
		later = later.Place()
		if scoringPlaces.Has(later) {
			all = append(all, &Fault{
				ID:   slug(fmt.Sprintf("swap scores %v and %v", place, later)),
				AsIf: lang.Say("%v and %v had each other's scores", place, later),
				Rule: lang.Say("A piece passes %v before %v: look at the order of the table of scores.", place, later),
				apply: func(r *game.Rules) {
					addScore(r, place, later.Number()-place.Number())
					addScore(r, later, place.Number()-later.Number())
				},
			})
		}
	}
	return all
}

// wrongScores gives each square every other score, and reverses each run of three.
func wrongScores() (all []*Fault) {
	for place := range (scoringPlaces | game.Finish.Set()).All() {
		all = append(all, swappedScores(place, 2)...)
		for score := range highestListedScore + 1 {
			isSlip := max(score-place.Number(), place.Number()-score) <= 1
			if isNamed := place == game.Finish && (score == 40 || score == 42); !isSlip && !isNamed {
				all = append(all, wrongScore(place, false, score))
			}
		}
	}
	for s := range sharedSquares.All() {
		for score := range highestListedScore + 1 {
			if score != s.Number() {
				all = append(all, wrongScore(s, true, score))
			}
		}
	}
	return inFamily(WrongScore, all)
}

// HasHigherScores reports whether the fault gives a square the highest score that the catalogue lists.
func (f *Fault) HasHigherScores() bool { return f.rescored != nil }

// HigherScores returns, for such a fault, those that give the same square each score above it.
func (f *Fault) HigherScores() (all []*Fault) {
	for score := highestListedScore + 1; score <= game.MaxScore; score++ {
		all = append(all, f.rescored(score))
	}
	return all
}

func unlistedScore(id string) *Fault {
	square, digits, _ := strings.Cut(id, "-as-")
	highest := byID()[fmt.Sprintf("%s-as-%d", square, highestListedScore)]
	score, _ := strconv.Atoi(digits)
	if highest == nil || score <= highestListedScore || score > game.MaxScore || strconv.Itoa(score) != digits {
		return nil
	}
	return highest.rescored(score)
}

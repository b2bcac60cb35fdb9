package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// CrossCheck runs each solver on the dice, one after another, and reproduces any failure.
func CrossCheck(dice []int, solvers ...Solver) ([]Result, error) {
	if err := Checkable(dice, solvers); err != nil {
		return nil, err
	}
	games, wants := [][]int{dice}, []int{game.True.Answer(dice)}
	results := make([]Result, len(solvers))
	for i, s := range solvers {
		results[i] = s.RunAll(context.Background(), games, wants)[0]
		if results[i].Failed() {
			search := Search{Solver: s}
			results[i] = search.reproduce(context.Background(), results[i])
		}
	}
	return results, nil
}

// Checkable returns an error for invalid dice, or if no solver takes the game.
func Checkable(dice []int, solvers []Solver) error {
	if err := game.CheckDice(dice); err != nil {
		return err
	}
	var reasons strings.Builder
	for _, s := range solvers {
		reason := s.Declines(len(dice))
		if reason == nil {
			return nil
		}
		fmt.Fprintf(&reasons, "; %s: %v", s.Name, reason)
	}
	return fmt.Errorf("no solver takes a game of %d dice%s", len(dice), &reasons)
}

package fuzz

import (
	"errors"
	"fmt"
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
)

// agreement leaves shrinking to its caller: gopter, or the fuzz engine.
func agreement(solvers ...harness.Solver) func(dice []int) error {
	return func(dice []int) error {
		results, err := harness.CrossCheck(dice, solvers...)
		for _, r := range results {
			if r.Failed() {
				err = errors.Join(err, errors.New(r.String()))
			}
		}
		return err
	}
}

// eachAnswer holds if check accepts the answer of every solver that takes the game.
func eachAnswer(check func(dice []int, answer int) error) func(dice []int) error {
	return func(dice []int) error {
		for _, s := range impls.All() {
			if r := s.Run(dice); r.Outcome != harness.Skipped {
				if err := errors.Join(r.Err, check(dice, r.Answer)); err != nil {
					return fmt.Errorf("%s answered %d: %w", s.Name, r.Answer, err)
				}
			}
		}
		return nil
	}
}

func TestAllAgreeOnTenDice(t *testing.T) {
	for name, style := range map[string]gen.Style{"uniform": gen.Uniform, "fives": gen.Mostly(5), "ones": gen.Mostly(1), "runs": gen.Runs} {
		t.Run(name, func(t *testing.T) { requireForAll(t, 30, genDice(style, 10, 10), agreement(impls.All()...)) })
	}
}

func TestAllAgreeOnShortGames(t *testing.T) {
	requireForAll(t, 200, genDice(gen.Mixed, 1, 9), agreement(impls.All()...))
}

func TestAllAgreeOnLongGames(t *testing.T) {
	requireForAll(t, 15, genDice(gen.Mixed, 11, 16), agreement(impls.All()...))
	requireForAll(t, 15, genDice(gen.Mixed, 17, 60), agreement(impls.All()...))
}

func TestBestPlayReplaysToTheAnswer(t *testing.T) {
	requireForAll(t, 60, genDice(gen.Mixed, 1, 10), eachAnswer(func(dice []int, answer int) error {
		play := game.True.BestPlay(dice)
		if foul := game.True.Referee(dice, play); foul != nil {
			return foul
		}
		if play.Score() != answer {
			return fmt.Errorf("the best play scores %d", play.Score())
		}
		return nil
	}))
}

func TestNoRandomLegalPlayBeatsTheAnswer(t *testing.T) {
	requireForAll(t, 60, genDice(gen.Mixed, 1, 10), eachAnswer(func(dice []int, answer int) error {
		r := gen.Seeded(uint64(*seed))
		for range 50 {
			var play game.Play
			for p := game.True.Opening(); len(play) < len(dice); {
				moves := game.True.Moves(p, dice[len(play)])
				if len(moves) == 0 {
					break
				}
				m := moves[r.IntN(len(moves))]
				play, p = append(play, m), p.After(m)
			}
			if game.True.Referee(dice, play) == nil && play.Score() > answer {
				return fmt.Errorf("%v scores %d", play, play.Score())
			}
		}
		return nil
	}))
}

func TestASingleDieScoresTwiceItsFace(t *testing.T) {
	requireForAll(t, 50, genDice(gen.Uniform, 1, 1), eachAnswer(func(dice []int, answer int) error {
		if answer != 2*dice[0] {
			return fmt.Errorf("want %d", 2*dice[0])
		}
		return nil
	}))
}

func TestTheAnswerIsTheBestFirstMovePlusTheRest(t *testing.T) {
	requireForAll(t, 60, genDice(gen.Mixed, 1, 10), eachAnswer(func(dice []int, answer int) error {
		best, opening := 0, game.True.Opening()
		for _, m := range game.True.Moves(opening, dice[0]) {
			best = max(best, m.Points+game.True.BestFrom(opening.After(m), dice[1:]))
		}
		if answer != best {
			return fmt.Errorf("the best first move leads to %d", best)
		}
		return nil
	}))
}

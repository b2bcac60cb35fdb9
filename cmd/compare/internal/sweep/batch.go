package sweep

import (
	"context"
	"errors"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// repliesOf gives ten-dice games to a program in one run. There are fewer replies than games if it broke.
func repliesOf(ctx context.Context, batch *program.Batch, games [][]int) ([]call.Reply, error) {
	answers, err := batch.Run(ctx, game.InputsOf(games))
	replies := make([]call.Reply, len(answers.Numbers))
	for i, number := range answers.Numbers {
		replies[i] = call.Reply{Answer: number, Err: answers.Errors[i]}
	}
	return replies, err
}

// playInBatch plays games in one new run of a batch program, for the tracer.
func (s Sweep) playInBatch(ctx context.Context, games [][]int) *fresh.Ending {
	replies, _ := repliesOf(ctx, s.Batch, games) // without any, the failure stands as it was seen
	calls := 0
	for _, streak := range game.StreaksOf(games) {
		want := game.True.Answer(streak.Dice)
		for _, reply := range replies[calls:min(calls+streak.Times, len(replies))] {
			calls++
			if calls == len(replies) || !reply.IsRight(want) {
				return &fresh.Ending{Calls: calls, Dice: streak.Dice, Reply: reply}
			}
		}
	}
	return nil
}

// explainBreak explains a batch that crashed, hung or lost its place, if no particular game is
// to blame: the program reads or prints wrongly, or runs out of something. Otherwise it returns nil.
func (s Sweep) explainBreak(ctx context.Context, r engine.Result) *engine.Failure {
	broke, isBreak := errors.AsType[*verdict.Failure](r.Err)
	if !isBreak {
		return nil
	}
	f := engine.Unexplained(r)
	if broke.IsProtocol {
		f.Earlier = [][]int{r.Dice}
		return f
	}
	if broke.After <= fewGames {
		return nil
	}
	// Memory and time run out at no exact game, so the replay goes twice as far.
	f.Earlier = game.Unroll(game.Streak{Dice: r.Dice, Times: min(2*broke.After, game.MostInSequence-1)})
	if s.Batch.Breaks(ctx, game.InputsOf(f.Earlier)) {
		return f
	}
	return nil
}

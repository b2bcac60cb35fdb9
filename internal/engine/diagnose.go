package engine

import (
	"context"
	"runtime"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// explainOutputs is a variable so that a test can make it fail.
var explainOutputs = diagnose.Explain

// diagnose sets f.Why. A diagnosis also knows the simplest ten dice that fail.
func (s *Search) diagnose(ctx context.Context, f *Failure) {
	isTenDice := len(f.Result.Dice) == game.InputDice
	if isTenDice {
		s.remember([]Result{f.Result})
	} else if !s.answersTenDiceWrongly(ctx) {
		return
	}
	if s.cheap {
		s.gatherWrongAnswers(ctx)
	}
	options := diagnose.Options{Jobs: min(s.Jobs, mostJobs), Brief: isReplay(f.Result.Dice)}
	if options.Jobs <= 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	findings := explainOutputs(ctx, s.seen, func(games [][]int) []diagnose.Observation { return s.observe(ctx, games) }, options)

	d := findings.Diagnosis
	if d == nil {
		f.Why = findings
		return
	}
	// A failure on a game of another length may have another cause.
	if !d.Predicts(f.Result.Dice, f.Result.Answer) {
		return
	}
	f.Why, f.Faults = findings, faults.IDs(d.Explanations[0])
	if s.Shrink && isTenDice {
		f.Result.Dice, f.Result.Answer = d.Simplest.Dice, d.Simplest.Got
		f.Result.Want = game.True.Answer(d.Simplest.Dice)
	}
}

// gatherWrongAnswers runs the suite until a dozen answers are wrong. With fewer wrong
// answers, some faults would fit by chance, and it takes seconds to refute those faults.
func (s *Search) gatherWrongAnswers(ctx context.Context) {
	const enough, allowed = 12, 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	unanswered, wrong := s.unanswered, 0
	s.runWhile(ctx, suite.Games(), func(r Result) bool {
		if r.Outcome == Wrong {
			wrong++
		}
		return r.Err == nil && wrong < enough
	})
	s.unanswered = unanswered // a crash on one of these extra games need not end the diagnosis
}

// observe runs the games that the diagnosis asks for. It runs none once a game has gone unanswered.
func (s *Search) observe(ctx context.Context, games [][]int) (outputs []diagnose.Observation) {
	if s.unanswered {
		return nil
	}
	answered := func(r Result) bool { return r.Err == nil }
	for _, r := range s.runWhile(ctx, games, answered) {
		if answered(r) {
			outputs = append(outputs, diagnose.Observation{Dice: r.Dice, Got: r.Answer})
		}
	}
	return outputs
}

func (s *Search) answersTenDiceWrongly(ctx context.Context) bool {
	seen, _ := s.FirstFailure(ctx, suite.Games()[:suite.CatalogueTier]) // out of time, it has seen none
	return seen != nil && seen.Result.Outcome == Wrong
}

// isReplay reports whether the dice are in YUTDIFF_DICE. The user is then waiting for a quick answer.
func isReplay(dice []int) bool {
	replayed, _ := cases.FromEnvironment() // whoever runs the games reports a bad variable
	return slices.ContainsFunc(replayed, func(other []int) bool { return slices.Equal(other, dice) })
}

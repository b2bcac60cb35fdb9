package faults

import (
	"runtime"
	"slices"
	"sync"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
)

// Truth returns the table of right answers, computed once.
var Truth = sync.OnceValue(func() game.Table { return game.True.Table(runtime.GOMAXPROCS(0)) })

// Sample stands in for all inputs where a game has no table. It holds the 25
// simplest and 375 random ones, in order.
var Sample = sync.OnceValue(func() (sample []game.Input) {
	for in := range game.Input(25) {
		sample = append(sample, in)
	}
	for _, dice := range gen.Games(gen.Uniform, 1, 375, game.InputDice) {
		sample = append(sample, game.InputOf(dice))
	}
	slices.Sort(sample)
	return sample
})

// An Exposure says which ten-dice inputs a fault gets wrong.
type Exposure struct {
	Fault     *Fault
	Inputs    int // of those tried
	Tried     int // all inputs, or Sample for a mistake of the search
	Simplest  game.Input
	Got, Want int      // on Simplest
	Evidence  Evidence // on Simplest
}

// Expose compares the fault's answers with the right ones.
func Expose(f *Fault) Exposure {
	faulty, e := Game(f), Exposure{Fault: f, Tried: game.NumInputs}
	count := func(in game.Input) {
		e.Inputs++
		if e.Inputs == 1 {
			e.Simplest, e.Evidence = in, EvidenceOf(faulty, in.Dice())
			e.Got, e.Want = e.Evidence.Faulty.Score(), e.Evidence.Legal.Score()
		}
	}
	if faulty.HasTable() {
		for in := range faulty.Table(1).Differences(Truth()) {
			count(in)
		}
		return e
	}
	e.Tried = len(Sample())
	for _, in := range Sample() {
		if faulty.Answer(in.Dice()) != int(Truth()[in]) {
			count(in)
		}
	}
	return e
}

// FirstCatch returns the index of the first input that exposes the fault, or -1.
func (f *Fault) FirstCatch(inputs []game.Input) int {
	faulty, truth := Game(f), Truth()
	return slices.IndexFunc(inputs, func(in game.Input) bool { return !faulty.Answers(in.Dice(), int(truth[in])) })
}

// Evidence shows faults at work on one game. It may have both fouls, one or neither.
type Evidence struct {
	Legal, Faulty game.Play  // a best play, and the one that the faults lead to
	Lost          *game.Foul // the first move of Legal that the faulty rules object to, if that costs points
	Illegal       *game.Foul // the first illegal move of Faulty
}

// EvidenceOf plays a game that faulty gets wrong under both sets of rules.
func EvidenceOf(faulty *game.Game, dice []int) Evidence {
	ev := Evidence{Legal: game.True.BestPlay(dice), Faulty: faulty.BestPlay(dice)}
	if ev.Faulty.Score() < ev.Legal.Score() {
		ev.Lost = faulty.Referee(dice, ev.Legal)
	}
	if len(ev.Faulty) > 0 {
		ev.Illegal = game.True.Referee(dice, ev.Faulty)
	}
	return ev
}

package faults

import (
	"runtime"
	"sync"

	"github.com/yutdiff/yutdiff/internal/game"
)

// Truth returns the table of right answers, computed once.
var Truth = sync.OnceValue(func() game.Table { return game.True.Table(runtime.GOMAXPROCS(0)) })

// An Exposure says which ten-dice inputs a fault gets wrong.
type Exposure struct {
	Fault     *Fault
	Inputs    int // 0 proves the fault harmless
	Simplest  game.Input
	Got, Want int // on Simplest
}

// Expose compares the fault's whole table with the right one.
func Expose(f *Fault) Exposure {
	e := Exposure{Fault: f}
	table := Game(f).Table(1)
	for in := range table.Differences(Truth()) {
		if e.Inputs == 0 {
			e.Simplest, e.Got, e.Want = in, int(table[in]), int(Truth()[in])
		}
		e.Inputs++
	}
	return e
}

// FirstCatch returns the index of the first game on which the fault gives a
// wrong answer, or -1. answers holds the right answer to each game.
func FirstCatch(f *Fault, games [][]int, answers []int) int {
	faulty := Game(f)
	for i, dice := range games {
		if faulty.Answer(dice) != answers[i] {
			return i
		}
	}
	return -1
}

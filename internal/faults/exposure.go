package faults

import (
	"runtime"
	"slices"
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

// FirstCatch returns the index of the first input that exposes the fault, or -1.
func (f *Fault) FirstCatch(inputs []game.Input) int {
	faulty, truth := Game(f), Truth()
	return slices.IndexFunc(inputs, func(in game.Input) bool { return faulty.Answer(in.Dice()) != int(truth[in]) })
}

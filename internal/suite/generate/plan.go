package main

import (
	"log"
	"slices"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

// plan returns few inputs that meet the goals of a tier that are still open.
// Each goal names its best witnesses, and a set cover chooses among them all.
func (b *builder) plan(t tier) []game.Input {
	moves := b.openMoves(t)
	witnesses := b.moveWitnesses(moves, t.witnesses)

	uncaught := b.uncaughtFaults(t.fault)
	var harmful []*faults.Fault
	for i, found := range parallel.Map(uncaught, jobs, func(f *faults.Fault) []game.Input { return b.faultWitnesses(f, t.witnesses) }) {
		if len(found) == 0 {
			b.harmless[uncaught[i]] = true
			continue
		}
		harmful, witnesses = append(harmful, uncaught[i]), append(witnesses, found)
	}

	pool := slices.Compact(slices.Sorted(slices.Values(slices.Concat(witnesses...))))
	log.Printf("covering %d moves and %d faults from %d inputs", len(moves), len(harmful), len(pool))
	problem := coverProblem{goals: len(witnesses), sets: b.goalsMet(pool, moves, harmful)}
	for _, found := range witnesses {
		var indexes []int32
		for _, in := range found {
			at, _ := slices.BinarySearch(pool, in)
			indexes = append(indexes, int32(at))
		}
		problem.witnesses = append(problem.witnesses, indexes)
	}
	var chosen []game.Input
	for _, at := range problem.solve(t.steps) {
		chosen = append(chosen, pool[at])
	}
	return chosen
}

// commonFaults picks n of some random inputs, each of which catches the most
// faults that are still open. That needs no tables, and leaves few faults that do.
func (b *builder) commonFaults(n int) (chosen []game.Input) {
	pool := gen.Games(gen.Mixed, 1, 2000, game.InputDice)
	var open []*game.Game
	for _, f := range b.uncaughtFaults(func(*faults.Fault) bool { return true }) {
		open = append(open, faults.Game(f))
	}
	caught := parallel.Map(pool, jobs, func(dice []int) (caught []int32) {
		right := game.True.Answer(dice)
		for i, faulty := range open {
			if !faulty.Answers(dice, right) {
				caught = append(caught, int32(i))
			}
		}
		return caught
	})
	for _, at := range greedyCover(len(open), caught)[:n] {
		chosen = append(chosen, game.InputOf(pool[at]))
	}
	return chosen
}

// openMoves gives a goal number to each move of the tier that no input of the suite needs yet.
func (b *builder) openMoves(t tier) map[moveKey]int32 {
	met := map[moveKey]bool{}
	for _, in := range b.inputs {
		for _, key := range b.census.needs(in) {
			met[key] = true
		}
	}
	open := map[moveKey]int32{}
	for _, move := range b.census.moves {
		if t.moves && !met[keyOf(move)] {
			open[keyOf(move)] = int32(len(open))
		}
	}
	return open
}

func (b *builder) uncaughtFaults(wanted func(*faults.Fault) bool) []*faults.Fault {
	return faults.Where(func(f *faults.Fault) bool { return wanted(f) && !b.harmless[f] && f.FirstCatch(b.inputs) < 0 })
}

func (b *builder) moveWitnesses(moves map[moveKey]int32, limit int) [][]game.Input {
	var found [numMoveKeys][]game.Input
	for _, in := range b.census.byMerit {
		for _, key := range b.census.needs(in) {
			if len(found[key]) < limit {
				found[key] = append(found[key], in)
			}
		}
	}
	witnesses := make([][]game.Input, len(moves))
	for key, goal := range moves {
		witnesses[goal] = found[key]
	}
	return witnesses
}

// faultWitnesses looks through the fault's whole table, so finding none proves it harmless.
func (b *builder) faultWitnesses(f *faults.Fault, limit int) []game.Input {
	if !faults.Game(f).HasTable() {
		log.Fatalf("%s has no table, so the common inputs must catch it", f.ID)
	}
	exposes := make([]uint64, game.NumInputs/64+1) // small enough to stay in cache
	for in := range faults.Game(f).Table(1).Differences(faults.Truth()) {
		exposes[in/64] |= 1 << (in % 64)
	}
	var found []game.Input
	for _, in := range b.census.byMerit {
		if exposes[in/64]>>(in%64)&1 != 0 {
			found = append(found, in)
			if len(found) == limit {
				break
			}
		}
	}
	return found
}

// goalsMet lists the goals of each input of the pool: the moves, then the faults.
func (b *builder) goalsMet(pool []game.Input, moves map[moveKey]int32, harmful []*faults.Fault) [][]int32 {
	sets := make([][]int32, len(pool))
	for at, in := range pool {
		for _, key := range b.census.needs(in) {
			if goal, open := moves[key]; open {
				sets[at] = append(sets[at], goal)
			}
		}
	}
	// The tables are computed again because keeping them would take gigabytes.
	truth := faults.Truth()
	exposed := parallel.Map(harmful, jobs, func(f *faults.Fault) (exposed []int32) {
		table := faults.Game(f).Table(1)
		for at, in := range pool {
			if table[in] != truth[in] {
				exposed = append(exposed, int32(at))
			}
		}
		return exposed
	})
	for i, ats := range exposed {
		for _, at := range ats {
			sets[at] = append(sets[at], int32(len(moves)+i))
		}
	}
	return sets
}

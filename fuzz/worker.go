package fuzz

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/journal"
)

const (
	// turn is how long each solver runs for an input, on average. The fuzzer's own
	// work on an input takes half a millisecond, which is then a small part.
	turn = 8 * time.Millisecond
	// longestTurn ends a turn whose games are far slower than those before.
	longestTurn = 250 * time.Millisecond
	// mostGames bounds the memory of one turn.
	mostGames = 2048
)

// A worker runs the fuzzer's inputs, in a process of its own. It may die or be
// killed at any moment, so it tells the coordinator everything through a journal.
type worker struct {
	target
	journal *journal.Writer
	table   game.Table
	shares  []share         // by solver
	seeds   map[string]bool // those not met yet; every solver answers them
	failure error           // once there is one, it fails every input
}

// A share keeps account of a solver's time. A slow solver runs into debt with a
// single game, and sits out until that is paid.
type share struct {
	credit, spent time.Duration
	games         int
}

// allowance returns how many games the credit pays for: at least an input's own and one random game.
func (s share) allowance() int {
	if s.games == 0 {
		return 2
	}
	perGame := s.spent/time.Duration(s.games) + 1
	return min(max(int(s.credit/perGame), 2), mostGames)
}

func work(f *testing.F, t target) {
	f.Helper()
	j, err := journal.Create(os.Getenv(journalsVariable), len(t.solvers))
	if err != nil {
		f.Fatal(err)
	}
	w := &worker{target: t, journal: j, shares: make([]share, len(t.solvers)), seeds: map[string]bool{}}
	for _, dice := range t.seeds() {
		w.seeds[string(corpus.EncodeDice(dice))] = true
	}
	// The arbiter would cost more than a fast solver.
	if slices.ContainsFunc(t.solvers, (*entrant).isTenDice) {
		w.table = game.True.Table(1)
	}
	f.Fuzz(func(test *testing.T, data []byte) {
		if w.failure == nil {
			w.failure = w.run(data)
		}
		if w.failure != nil {
			test.Fatal(w.failure)
		}
	})
	j.Close()
}

func (w *worker) run(data []byte) error {
	w.journal.BeginInput(corpus.NameOf(corpus.FileOf(data)))
	isSeed := w.seeds[string(data)]
	delete(w.seeds, string(data))
	w.pay()
	for i := range w.solvers {
		var err error
		if isSeed {
			err = w.takeTurn(i, data, 1)
		} else if w.shares[i].credit > 0 {
			err = w.takeTurn(i, data, w.shares[i].allowance())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pay gives every solver the same credit, and enough that one of them has a turn's worth.
func (w *worker) pay() {
	richest := w.shares[0].credit
	for _, s := range w.shares {
		richest = max(richest, s.credit)
	}
	for i := range w.shares {
		w.shares[i].credit += turn - richest
	}
}

func (w *worker) takeTurn(solver int, data []byte, n int) error {
	began := time.Now()
	e := w.solvers[solver]
	games := e.games(data, n)
	wants := make([]int, len(games))
	for i, dice := range games {
		wants[i] = w.answer(dice)
	}

	ctx, cancel := context.WithTimeout(context.Background(), longestTurn)
	defer cancel()
	w.journal.BeginTurn(solver)
	solve := func(dice []int) (int, error) {
		w.journal.BeginCall(dice)
		return e.Solve(dice)
	}
	replies := call.UntilWrong(ctx, solve, e.Timeout, games, wants)

	s := &w.shares[solver]
	elapsed := time.Since(began)
	s.credit -= elapsed
	s.spent += elapsed
	s.games += len(replies)

	last := len(replies) - 1
	if last < 0 || replies[last].IsRight(wants[last]) {
		return nil
	}
	failed := e.Judge(games[last], replies[last])
	return errors.Join(errors.New(failed.String()), w.journal.Fail(replies[last]))
}

func (w *worker) answer(dice []int) int {
	if len(dice) == game.InputDice {
		return int(w.table[game.InputOf(dice)])
	}
	return game.True.Answer(dice)
}

package check

import (
	"context"
	"errors"
	"sync"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// A watch counts a solver's runs. A run that overran may end at any time, so all of it is under a lock.
type watch struct {
	progress func(name string, stage lang.Phrase, runs int)

	mu     sync.Mutex
	stage  lang.Phrase
	runs   int
	notRun error // of the first run that said nothing of the program
}

// over returns the solver, with its runs counted.
func (w *watch) over(s engine.Solver) engine.Solver {
	solve := s.Solve
	s.Solve = func(dice []int) (answer int, err error) {
		defer func() { w.add(s.Name, err) }() // even if it panics
		return solve(dice)
	}
	return s
}

func (w *watch) add(name string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.runs++
	if w.progress != nil {
		w.progress(name, w.stage, w.runs)
	}
	isTrouble := errors.Is(err, call.ErrNotRun) && !errors.Is(err, context.Canceled)
	if isTrouble && w.notRun == nil {
		w.notRun = err
	}
}

func (w *watch) setStage(stage lang.Phrase) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stage = stage
}

func (w *watch) count() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.runs
}

func (w *watch) trouble() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.notRun
}

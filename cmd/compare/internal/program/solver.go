package program

import (
	"context"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/game"
)

// Solver presents the program to the harness. A run that gives no number to judge
// returns a *verdict.Failure; once ctx is done, runs end at once with call.ErrNotRun.
func (p *Program) Solver(ctx context.Context) engine.Solver {
	return p.solverWith(ctx, p.usual, func(exit) {})
}

// solverWith is Solver for a caller that sets up the runs, and sees how they end.
func (p *Program) solverWith(ctx context.Context, setUp func(dice []int) setup, observe func(exit)) engine.Solver {
	solve := func(dice []int) (int, error) {
		e, err := p.runFairly(ctx, setUp(dice))
		if err != nil {
			return 0, err
		}
		observe(e)
		p.noteUsage(e)
		return p.answerOf(e, dice)
	}
	return engine.Solver{Name: p.Name, Solve: solve, MinDice: game.InputDice, MaxDice: game.InputDice, Timeout: -1}
}

// runFairly repeats a run that the other runs may have slowed, or a shutdown
// ended, with the machine to itself.
func (p *Program) runFairly(ctx context.Context, s setup) (exit, error) {
	p.machine.RLock()
	e, err := p.run(ctx, s)
	p.machine.RUnlock()
	timedOut := e.Exceeded == verdict.TLE
	if err != nil || (!timedOut && !e.StoppedFromOutside()) {
		return e, err
	}

	p.machine.Lock()
	defer p.machine.Unlock()
	if timedOut && p.alwaysSlow {
		return e, nil
	}
	if e.StoppedFromOutside() {
		waitForShutdown(ctx)
	}
	e, err = p.run(ctx, s)
	p.alwaysSlow = e.Exceeded == verdict.TLE
	return e, err
}

// waitForShutdown gives ctx time to end. A shutdown signals every process, and this one may be among the last.
func waitForShutdown(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(250 * time.Millisecond):
	}
}

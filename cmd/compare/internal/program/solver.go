package program

import (
	"bytes"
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
		e, cutOff, err := p.runFairly(ctx, setUp(dice))
		if err != nil {
			return 0, err
		}
		observe(e)
		p.noteUsage(e)
		answer, err := p.answerOf(e, dice)
		if cutOff == nil || err != nil {
			return answer, err
		}
		// The machine may be to blame for a time-out, but not for what was printed before it.
		if p.printedOtherwise(*cutOff, e) && answer == game.True.Answer(dice) {
			return p.printedAnswer(*cutOff, dice)
		}
		p.leniency.repeated.Store(true)
		return answer, nil
	}
	return engine.Solver{Name: p.Name, Solve: solve, MinDice: game.InputDice, MaxDice: game.InputDice, Timeout: -1}
}

// printedOtherwise reports whether a run that was cut off had printed an answer that a whole run did not.
func (p *Program) printedOtherwise(cutOff, whole exit) bool {
	early, late := bytes.Trim(cutOff.Stdout, blanks), bytes.Trim(whole.Stdout, blanks)
	if p.Options.LastNumber { // its last number so far may be debug text
		return !bytes.HasPrefix(whole.Stdout, cutOff.Stdout) && bytes.Count(early, []byte("\n")) >= bytes.Count(late, []byte("\n"))
	}
	return len(early) > 0 && !bytes.Equal(early, late)
}

// runFairly repeats a run that the other runs may have slowed, or a shutdown
// ended, with the machine to itself. It then returns the first run too.
func (p *Program) runFairly(ctx context.Context, s setup) (last exit, cutOff *exit, err error) {
	p.machine.RLock()
	e, err := p.run(ctx, s)
	p.machine.RUnlock()
	timedOut := e.Exceeded == verdict.TLE
	if err != nil || (!timedOut && !e.StoppedFromOutside()) {
		return e, nil, err
	}

	p.machine.Lock()
	defer p.machine.Unlock()
	if timedOut && p.alwaysSlow {
		return e, nil, nil
	}
	if e.StoppedFromOutside() {
		waitForShutdown(ctx)
	}
	last, err = p.run(ctx, s)
	p.alwaysSlow = last.Exceeded == verdict.TLE
	return last, &e, err
}

// waitForShutdown gives ctx time to end. A shutdown signals every process, and this one may be among the last.
func waitForShutdown(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(250 * time.Millisecond):
	}
}

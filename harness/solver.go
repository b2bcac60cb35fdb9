package harness

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/text"
)

const defaultTimeout = 10 * time.Second

// ErrTimeout is the error of a solver that took too long. A Solve that keeps
// its own time may return an error that wraps it.
var ErrTimeout = errors.New("no answer in time")

// A Solver is anything that answers games. Only Name and Solve are required.
type Solver struct {
	Name string

	// Solve returns the highest score of a play that uses every die, or 0 if
	// there is none. The harness gives it a copy of the dice, which it may change.
	Solve func(dice []int) (int, error)

	// The solver is skipped on games outside these lengths. Zero is no limit.
	MinDice, MaxDice int

	// Timeout limits one call of Solve: ten seconds if zero, no limit if
	// negative. Go cannot stop a call that overruns, so it is left running.
	Timeout time.Duration

	// Replay returns a command that runs the solver on the dice. If it is nil,
	// failures end with a go test command that TestSolver obeys.
	Replay func(dice []int) string
}

// Run calls the solver once and judges its answer against the reference. It
// survives a panic or a hang. Invalid dice give Errored without a call.
func (s Solver) Run(dice []int) Result {
	if err := game.CheckDice(dice); err != nil {
		return Result{Solver: s.Name, Dice: dice, Outcome: Errored, Err: err}
	}
	return s.run(dice, game.True.Answer(dice))
}

// Reproduce runs the game of a failed result again. It returns that result if
// the solver fails the same way each time, and makes it Flaky otherwise.
func (s Solver) Reproduce(first Result) Result {
	reruns := 2
	if first.Outcome == TimedOut {
		reruns = 1 // each costs the whole timeout
	}
	for range reruns {
		if again := s.run(first.Dice, first.Want); !again.sameAs(first) {
			first.Err = fmt.Errorf("first %s, then %s", first.brief(), again.brief())
			first.Outcome = Flaky
			break
		}
	}
	return first
}

func (s Solver) run(dice []int, want int) Result {
	r := Result{Solver: s.Name, Dice: dice, Want: want}
	if r.Err = s.declines(len(dice)); r.Err != nil {
		r.Outcome = Skipped
		return r
	}
	done := make(chan Result, 1)
	go s.call(r, slices.Clone(dice), done)

	timeout := s.Timeout
	switch {
	case timeout < 0:
		return <-done
	case timeout == 0:
		timeout = defaultTimeout
	}
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	select {
	case r = <-done:
	case <-timer.C:
		r.Outcome, r.Elapsed, r.Err = TimedOut, timeout, fmt.Errorf("%w (%v)", ErrTimeout, timeout)
	}
	return r
}

func (s Solver) declines(n int) error {
	switch {
	case s.MaxDice > 0 && n > s.MaxDice && s.MinDice == 0:
		return fmt.Errorf("too slow past %s", text.Count(s.MaxDice, "die"))
	case s.MaxDice > 0 && n > s.MaxDice:
		return fmt.Errorf("takes at most %s", text.Count(s.MaxDice, "die"))
	case n < s.MinDice:
		return fmt.Errorf("takes at least %s", text.Count(s.MinDice, "die"))
	}
	return nil
}

func (s Solver) call(r Result, dice []int, done chan<- Result) {
	// Until Solve returns, assume that it left by runtime.Goexit, as t.FailNow does.
	r.Outcome, r.Err = Panicked, errGoexit
	defer func() {
		if value := recover(); value != nil {
			r.Err, r.stack = fmt.Errorf("%v", value), debug.Stack()
		}
		done <- r
	}()
	began := time.Now()
	answer, err := s.Solve(dice)
	r.Elapsed, r.Err = time.Since(began), err
	switch {
	case errors.Is(err, ErrTimeout):
		r.Outcome = TimedOut
	case err != nil:
		r.Outcome = Errored
	case answer != r.Want:
		r.Outcome, r.Answer = Wrong, answer
	default:
		r.Outcome, r.Answer = Right, answer
	}
}

var errGoexit = errors.New("the goroutine exited")

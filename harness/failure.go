package harness

import (
	"errors"
	"fmt"

	"github.com/yutdiff/yutdiff/internal/engine"
)

// A Failure is a reproduced failure, on as simple a game as could be found.
type Failure struct {
	Result   Result
	Original []int        // the dice before shrinking
	Command  string       // what the solver's Replay returns, or empty
	Why      fmt.Stringer // the diagnosis, which is empty if none fits; nil if none was sought
	Faults   []string     // the ids of the diagnosis, as compare faults takes them

	trace engine.Trace
}

// Error opens with the call that failed, and ends with its dice or its Command.
func (f *Failure) Error() string {
	inner := engine.Failure{Result: f.Result.inner(), Original: f.Original, Command: f.Command, Why: f.Why, Faults: f.Faults, Trace: f.trace}
	return inner.Error()
}

// Unwrap returns the solver's own error, if it gave one.
func (f *Failure) Unwrap() error { return f.Result.Err }

// public turns a failure of the engine into a *Failure, and leaves any other error alone.
func public(err error) error {
	f, isFailure := errors.AsType[*engine.Failure](err)
	if !isFailure {
		return err
	}
	return &Failure{Result: resultOf(f.Result), Original: f.Original, Command: f.Command, Why: f.Why, Faults: f.Faults, trace: f.Trace}
}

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
	Earlier  [][]int      // if the answer depends on earlier calls, the games that must come first
	Command  string       // reproduces Result; empty outside a test
	Why      fmt.Stringer // the diagnosis, which is empty if none fits; nil if none was sought
	Faults   []string     // the ids of the diagnosis, as compare faults takes them

	trace engine.Trace
}

// Error opens with the dice, and ends with the command.
func (f *Failure) Error() string {
	inner := engine.Failure{Result: f.Result.inner(), Original: f.Original, Earlier: f.Earlier, Command: f.Command, Why: f.Why, Faults: f.Faults, Trace: f.trace}
	return inner.Error()
}

// Unwrap returns the solver's own error, if it gave one.
func (f *Failure) Unwrap() error { return f.Result.Err }

func failureOf(f *engine.Failure) *Failure {
	if f == nil {
		return nil
	}
	return &Failure{Result: resultOf(f.Result), Original: f.Original, Earlier: f.Earlier, Command: f.Command, Why: f.Why, Faults: f.Faults, trace: f.Trace}
}

// joined returns a failure, another error, both or nil.
func joined(f *engine.Failure, err error) error {
	switch {
	case f == nil:
		return err
	case err == nil:
		return failureOf(f)
	}
	return errors.Join(failureOf(f), err)
}

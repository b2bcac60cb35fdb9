package harness

import (
	"fmt"
	"slices"
	"strings"
)

// A Failure is a reproduced failure, on as simple a game as could be found.
type Failure struct {
	Result   Result
	Original []int        // the dice before shrinking
	Command  string       // reproduces Result
	Why      fmt.Stringer // the diagnosis, which is empty if none fits; nil if none was sought
}

// Error opens with the dice, and ends with the command.
func (f *Failure) Error() string {
	lines := []string{f.Result.String()}
	if !slices.Equal(f.Original, f.Result.Dice) {
		lines = append(lines, fmt.Sprintf("shrunk from %v", f.Original))
	}
	if f.Why != nil && f.Why.String() != "" {
		lines = append(lines, f.Why.String())
	}
	if f.Result.stack != nil {
		lines = append(lines, strings.TrimSpace(string(f.Result.stack)))
	}
	return strings.Join(append(lines, "to reproduce: "+f.Command), "\n")
}

// Unwrap returns the solver's own error, if it gave one.
func (f *Failure) Unwrap() error { return f.Result.Err }

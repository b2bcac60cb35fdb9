package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Failure is a reproduced failure, on as simple a game as could be found.
type Failure struct {
	Result   Result
	Original []int        // the dice before shrinking
	Earlier  [][]int      // if the answer depends on earlier calls, the games that must come first
	Command  string       // reproduces Result
	Why      fmt.Stringer // the diagnosis, which is empty if none fits; nil if none was sought
	Faults   []string     // the ids of the diagnosis, as compare faults takes them

	unconfirmed bool // the solver could not be reached in a fresh process
}

// Error opens with the dice, and ends with the command.
func (f *Failure) Error() string {
	lines := []string{f.Result.String()}
	if !slices.Equal(f.Original, f.Result.Dice) {
		lines = append(lines, fmt.Sprintf("shrunk from %v", f.Original))
	}
	lines = slices.Concat(lines, f.causes(), f.lastWords(), f.repeatability())
	return strings.Join(append(lines, "to reproduce: "+f.Command), "\n")
}

// Unwrap returns the solver's own error, if it gave one.
func (f *Failure) Unwrap() error { return f.Result.Err }

func (f *Failure) findings() diagnose.Findings {
	findings, _ := f.Why.(diagnose.Findings)
	return findings
}

// causes gives the diagnosis, or else the hints and the play that was missed.
func (f *Failure) causes() (lines []string) {
	if f.Why != nil && f.Why.String() != "" {
		lines = append(lines, f.Why.String())
	}
	findings := f.findings()
	if findings.Hints != nil {
		lines = append(lines, lang.All(findings.Hints.Sentences(), lang.English)...)
		if best := game.True.BestPlay(f.Result.Dice); best != nil {
			lines = append(lines, fmt.Sprintf("A best play, scoring %d:", best.Score()), best.Table())
		}
	}
	if findings.Trouble != nil {
		lines = append(lines, findings.TroubleNote().String())
	}
	return lines
}

// lastWords gives the stack of a panic, or what a process printed as it ended.
func (f *Failure) lastWords() []string {
	if p, ok := errors.AsType[*call.Panic](f.Result.Err); ok && p.Stack != "" {
		return []string{p.Stack}
	}
	if d, ok := errors.AsType[*call.Death](f.Result.Err); ok && d.LastWords != "" {
		return []string{"The process last said:", text.EscapeLines(d.LastWords)}
	}
	return nil
}

// repeatability says what the command needs to fail, or why it may not.
func (f *Failure) repeatability() []string {
	const mostShown = 8
	flaky := f.Result.Outcome == Flaky
	var lines []string
	switch n := len(f.Earlier); {
	case n > mostShown:
		lines = append(lines, fmt.Sprintf("Its answer depends on earlier calls. In a fresh process it fails after the %s of the command below.", lang.Count("%d games", n)))
	case n > 0:
		lines = append(lines, "Its answer depends on earlier calls. In a fresh process it fails after:")
		for _, dice := range f.Earlier {
			lines = append(lines, fmt.Sprintf("  %s(%v)", f.Result.Solver, dice))
		}
	case flaky:
		lines = append(lines, "The failure does not repeat, so the command below may pass. It is a matter of chance, or of earlier calls that could not be traced.")
	case f.unconfirmed:
		lines = append(lines, "The solver could not be run in a fresh process. If its answer depends on earlier calls, the command below may pass.")
	}
	if len(f.Earlier) > 0 {
		lines = append(lines, "Look for a global variable or a table that is not reset.")
	}
	if flaky {
		lines = append(lines, "Try go test -race, which finds memory that goroutines share.")
	}
	return lines
}

package engine

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Failure has the fields of harness.Failure, and what fresh processes have shown.
type Failure struct {
	Result   Result
	Original []int
	Earlier  [][]int // the games that must come first, if any
	Command  string
	Why      fmt.Stringer
	Faults   []string
	Trace    Trace
}

// Unexplained returns a failure of which nothing is known but its result.
func Unexplained(r Result) *Failure { return &Failure{Result: r, Original: r.Dice} }

// games returns the earlier games, and then the one that fails.
func (f *Failure) games() [][]int { return append(slices.Clone(f.Earlier), f.Result.Dice) }

// Error opens with the dice, and ends with the command if there is one.
func (f *Failure) Error() string {
	lines := []string{f.Result.String()}
	if !slices.Equal(f.Original, f.Result.Dice) {
		lines = append(lines, fmt.Sprintf("shrunk from %v", f.Original))
	}
	lines = slices.Concat(lines, f.causes(), f.lastWords(), f.dependence())
	if f.Command != "" {
		lines = append(lines, f.Trace.Sentences()...)
		lines = append(lines, "to reproduce: "+f.Command)
	} else {
		lines = append(lines, "the dice: "+cases.FormatSequence(f.games()),
			"Earlier calls may have had a part in this. harness.Test finds that out in fresh processes, and prints a replay.")
	}
	return strings.Join(lines, "\n")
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

// lastWords gives the stack of a panic or a hang, or what a process printed as it ended.
func (f *Failure) lastWords() []string {
	if p, ok := errors.AsType[*call.Panic](f.Result.Err); ok && p.Stack != "" {
		return []string{p.Stack}
	}
	if o, ok := errors.AsType[*call.Overrun](f.Result.Err); ok && o.Stack != "" {
		return []string{"It was stuck here:", o.Stack}
	}
	if isA[*call.Exit](f.Result.Err) {
		return []string{"A solver cannot end or skip a test. Let it return an error, and declare its lengths with MinDice and MaxDice."}
	}
	if d, ok := errors.AsType[*call.Death](f.Result.Err); ok && d.LastWords != "" {
		return []string{"The process last said:", text.EscapeLines(d.LastWords)}
	}
	return nil
}

// dependence lists the games that must come first, and suggests a cause.
func (f *Failure) dependence() []string {
	const mostShown = 8
	if len(f.Earlier) == 0 {
		return nil
	}
	const depends = "Its answer depends on earlier calls. In a fresh process it fails after"
	streaks := game.StreaksOf(f.Earlier)
	if len(streaks) > mostShown {
		return []string{depends + " " + lang.Count("%d games", len(f.Earlier)) + ".", f.Suspicion()}
	}
	lines := []string{depends + ":"}
	for _, streak := range streaks {
		line := fmt.Sprintf("  %s(%v)", f.Result.Solver, streak.Dice)
		if streak.Times > 1 {
			line += ", " + text.Number(streak.Times) + " times"
		}
		lines = append(lines, line)
	}
	return append(lines, f.Suspicion())
}

// Suspicion says what to look for in a solver that needs earlier games to fail.
func (f *Failure) Suspicion() string {
	const few = 8
	if period := periodBehind(len(f.Earlier)); period != 0 {
		return fmt.Sprintf("Something wraps at %s: look for a counter or a stamp of %d bits.", text.Number(period), bits.TrailingZeros(uint(period)))
	}
	if len(f.Earlier) > few && len(game.StreaksOf(f.Earlier)) == 1 {
		return "Only the number of games matters: look for a counter, a leak, or a buffer that fills."
	}
	return "Look for a global variable or a table that is not reset."
}

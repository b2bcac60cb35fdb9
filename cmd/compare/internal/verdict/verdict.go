// Package verdict holds a judge's words on a program or a solver.
package verdict

import (
	"errors"
	"strings"

	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// A Verdict is a judge's word.
type Verdict string

// The verdicts.
const (
	AC  Verdict = "AC"  // accepted
	WA  Verdict = "WA"  // wrong answer
	TLE Verdict = "TLE" // time limit exceeded
	MLE Verdict = "MLE" // memory limit exceeded
	OLE Verdict = "OLE" // output limit exceeded
	RTE Verdict = "RTE" // run-time error
	CE  Verdict = "CE"  // compile error
)

// Of puts the result of a run in a judge's terms.
func Of(r engine.Result) Verdict {
	if failure, ok := errors.AsType[*Failure](r.Err); ok {
		return failure.Verdict
	}
	switch {
	case !r.Failed():
		return AC
	case errors.Is(r.Err, engine.ErrTimeout):
		return TLE
	case r.Outcome == engine.Wrong:
		return WA
	case r.Outcome == engine.Flaky && errors.Unwrap(r.Err) == nil: // it began as a wrong answer
		return WA
	}
	return RTE
}

// A Failure is a build or a run that gave no number to judge.
type Failure struct {
	Verdict Verdict
	Reason  lang.Phrase
	Output  string // the end of stdout; for a crash, its start too
	Stderr  string // the start and the end of stderr, or the compiler's words

	Words     string // the runtime's fatal error or the compiler's first, and its line
	Toolchain string // for a CE, the compiler or interpreter and its version
	Replay    string // for a Go benchmark of an old commit, the command that shows it again

	// These are for a run of many games.
	After      int  // how many came before this one, if it passes alone
	IsProtocol bool // the way it reads or prints is at fault, whatever the games
}

func (f *Failure) Error() string {
	return string(f.Verdict) + ": " + WithWords(f.Reason, f.Words).String()
}

// WithWords adds what a program said, if anything, to the reason for its verdict.
func WithWords(reason lang.Phrase, words string) lang.Phrase {
	if words == "" {
		return reason
	}
	return lang.Join([]lang.Phrase{reason, lang.Quote(words)}, lang.Verbatim(": "))
}

// Is lets the harness see a TLE as a time-out.
func (f *Failure) Is(target error) bool { return f.Verdict == TLE && target == engine.ErrTimeout }

// Where tells one verdict from another, and two crashes with the same exit status.
func (f *Failure) Where() string {
	if f.Verdict != RTE {
		return string(f.Verdict)
	}
	kind, _, _ := strings.Cut(f.Words, ":") // the rest may hold an address
	return f.Reason.String() + kind
}

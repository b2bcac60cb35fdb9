package call

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

var (
	// ErrTimeout is the error of a solver that took too long.
	ErrTimeout = errors.New("no answer in time")
	// ErrNotRun marks the error of a call that says nothing of the solver, such
	// as a full disk or an interruption.
	ErrNotRun = errors.New("cannot run the program")
)

// A Reply is what came of one call, before it is judged.
type Reply struct {
	Answer  int
	Err     error
	Elapsed time.Duration
}

// IsRight is the judge. Every answer that the project obtains is put to it.
func (r Reply) IsRight(want int) bool { return r.Err == nil && r.Answer == want }

// A Panic is the error of a call that panicked.
type Panic struct {
	Value string
	Site  string // the function and line that panicked
	Stack string
}

func (p *Panic) Error() string { return p.Value }

// Where tells this panic from another with the same words.
func (p *Panic) Where() string { return p.Site }

// An Exit is the error of a call that ended its goroutine, as t.Fatal and t.Skip do.
type Exit struct{ By string }

func (e *Exit) Error() string { return "it called " + e.By + " and gave no answer" }

// An Overrun is the error of a call that was given up on, and may still be running.
type Overrun struct {
	Limit time.Duration
	Stack string // where it was by then
}

func (o *Overrun) Error() string { return fmt.Sprintf("%v (%v)", ErrTimeout, o.Limit) }
func (o *Overrun) Unwrap() error { return ErrTimeout }

// A Death is the error of a call that ended its process.
type Death struct{ LastWords string }

func (d *Death) Error() string {
	if d.IsStackOverflow() {
		return "it ended the process with a stack overflow"
	}
	return "it ended the process"
}

// IsStackOverflow reports whether Go's runtime gave that as the cause.
func (d *Death) IsStackOverflow() bool {
	return strings.Contains(d.LastWords, "fatal error: stack overflow")
}

// An Incomplete is the error of a sweep that stopped for another cause than a failure.
type Incomplete struct {
	Checked, Inputs int
	Cause           error
}

func (e *Incomplete) Error() string {
	return fmt.Sprintf("no proof after %s of %s: %v", text.Number(e.Checked), lang.Count("%d inputs", e.Inputs), e.Cause)
}

func (e *Incomplete) Unwrap() error { return e.Cause }

var crashReport = regexp.MustCompile(`(?m)^(panic: |fatal error: |runtime: goroutine stack exceeds)`)

// DeathWith returns the Death of a process that printed output. It keeps the
// start of Go's report of a crash, or else the end of the output.
func DeathWith(output string) *Death {
	const kept = 1500
	output = strings.TrimSpace(output)
	if at := crashReport.FindStringIndex(output); at != nil {
		return &Death{LastWords: text.Head(output[at[0]:], kept)}
	}
	return &Death{LastWords: text.Tail(output, kept)}
}

// Package crash finds the report with which a program's runtime has ended it.
//
// A student believes the first line of a verdict, so a cause is true or is not given. A program
// may print anything, a caught exception included. So a report counts only if it stands on stderr
// in its runtime's fixed frame, and if the process ended as that runtime ends it after one.
package crash

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
)

// A Runtime is what a program runs on.
type Runtime int

// The runtimes.
const (
	Unknown Runtime = iota // that of a command, which may be any
	Native                 // C and C++
	Rust
	Go
	JVM
	Python
	Node
)

// A Run is how a program ended.
type Run struct {
	Runtime Runtime
	Code    string // as much of the program's source as is known
	Stderr  string
	Status  int // or Killed
}

// Killed is the status of a process that a signal has ended.
const Killed = -1

// A Report is what a runtime said of a fatal error.
type Report struct {
	Words string // the line that names the error
	Trace string // the lines that say where it was, innermost first

	IsOutOfMemory bool // the runtime was refused an allocation
}

// A reader knows the reports of one runtime.
type reader struct {
	find        func(Run) Report
	outOfMemory *regexp.Regexp // matches the words of a report
}

var readers = []reader{
	Native: {inNative, regexp.MustCompile(`^std::bad_alloc\b`)},
	Rust:   {inRust, regexp.MustCompile(`^memory allocation of \d+ bytes failed`)},
	Go:     {inGo, regexp.MustCompile(`^fatal error: .*out of memory`)},
	JVM:    {inJVM, regexp.MustCompile(`^java\.lang\.OutOfMemoryError\b`)},
	Python: {inPython, regexp.MustCompile(`^(numpy\.\S*)?MemoryError\b`)},
	Node:   {inNode, regexp.MustCompile(`^JavaScript heap out of memory`)},
}

// Find returns the report of the error that ended the program, or an empty one. With status 0, it
// is that of a thread which died. Only the caller can tell whether the program needed that thread.
func Find(r Run) Report {
	r.Stderr = strings.ReplaceAll(r.Stderr, "\r\n", "\n")
	r.Stderr = strings.ReplaceAll(r.Stderr, proc.Gap, "\n") // a long trace goes on after it
	candidates := readers[Native:]
	if r.Runtime != Unknown {
		candidates = []reader{readers[r.Runtime]}
	}
	for _, candidate := range candidates {
		if report := candidate.find(r); report.Words != "" {
			report.IsOutOfMemory = candidate.outOfMemory.MatchString(report.Words)
			return report
		}
	}
	return Report{}
}

// isAborted also knows the statuses by which a shell and Windows report an abort.
func (r Run) isAborted() bool { return slices.Contains([]int{Killed, 134, 3}, r.Status) }

// lastReport is for a frame whose groups make up the words. Its trace is all that follows from there.
func lastReport(frame *regexp.Regexp, s string) Report {
	places := frame.FindAllStringIndex(s, -1)
	if places == nil {
		return Report{}
	}
	trace := s[places[len(places)-1][0]:]
	groups := frame.FindStringSubmatch(trace)[1:]
	return Report{Words: strings.Join(groups, ""), Trace: trace}
}

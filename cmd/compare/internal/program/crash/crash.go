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
}

var finders = []func(Run) Report{Native: inNative, Rust: inRust, Go: inGo, JVM: inJVM, Python: inPython, Node: inNode}

// Find returns the report of the error that ended the program, or an empty one. With status 0, it
// is that of a thread which died. Only the caller can tell whether the program needed that thread.
func Find(r Run) Report {
	r.Stderr = strings.ReplaceAll(r.Stderr, "\r\n", "\n")
	if r.Runtime != Unknown {
		return finders[r.Runtime](r)
	}
	for _, find := range finders[Native:] {
		if report := find(r); report.Words != "" {
			return report
		}
	}
	return Report{}
}

// isAborted also knows the statuses by which a shell and Windows report an abort.
func (r Run) isAborted() bool { return slices.Contains([]int{Killed, 134, 3}, r.Status) }

// lastMatch returns the last match of a frame, with its groups, or nil.
func lastMatch(frame *regexp.Regexp, s string) []string {
	matches := frame.FindAllStringSubmatch(s, -1)
	if matches == nil {
		return nil
	}
	return matches[len(matches)-1]
}

// lastReport is for a frame whose groups make up the words.
func lastReport(frame *regexp.Regexp, s string) Report {
	match := lastMatch(frame, s)
	if match == nil {
		return Report{}
	}
	return Report{Words: strings.Join(match[1:], ""), Trace: match[0]}
}

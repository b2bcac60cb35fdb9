package program

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/text"
)

// crash tells a run-time error in the program's own words.
func (p *Program) crash(e exit) *verdict.Failure {
	f := p.failure(e, verdict.RTE, proc.DescribeEnd(e.State))
	f.Output = text.Excerpt(p.Names.Replace(strings.Trim(string(e.Stdout), blanks)), shownStderr)
	said := f.Output + "\n" + p.Names.Replace(string(e.Stderr))
	f.Words = errorIn(said)
	if _, isAnswer := wholeNumber(lastLine(said)); f.Words == "" && e.State.Exited() && !isAnswer {
		f.Words = lastLine(said) // a program that gives up says why just before
	}
	f.Words = text.Head(f.Words, shownOutput)
	if place := p.placeIn(said); place != "" && !strings.Contains(f.Words, place) {
		f.Words = strings.TrimSpace(fmt.Sprintf("%s (%s)", f.Words, place))
	}
	return f
}

// causes match how each runtime names the cause of a crash, and capture what is worth repeating.
// An earlier one says more than a later one.
var causes = []*regexp.Regexp{
	regexp.MustCompile(`(?ms).*^Caused by: ([^\n]*)`),                                                         // Java and Kotlin: the last one
	regexp.MustCompile(`(?m)^terminate called after throwing an instance of '(.*)'(?:\s+what\(\)(:) ( .*))?`), // C++
	regexp.MustCompile(`(?m)^thread '.*?' .*?panicked at (?:.*:\r?\n(.*)|'(.*)', )`),                          // Rust, new and old
	regexp.MustCompile(`(?m)^((?:panic|fatal error): .*)`),                                                    // Go
	regexp.MustCompile(`(?m)^(?:Exception in thread ".*?" )?([\w.$]*(?:Error|Exception)(?:[: ].*)?)\r?$`),     // Java, Kotlin, Python and Node
	regexp.MustCompile(`(Assertion .*failed.*)`),
}

func errorIn(said string) string {
	for _, cause := range causes {
		if match := innermost(cause.FindAllStringSubmatch(said, -1), said); match != nil {
			return strings.TrimSpace(strings.Join(match[1:], ""))
		}
	}
	return ""
}

// placeIn returns the file and line of the user's at which a stack trace ends, or "".
func (p *Program) placeIn(said string) string {
	var names []string
	for _, path := range slices.Concat([]string{p.Name}, p.Imports, p.RunsFrom) {
		names = append(names, regexp.QuoteMeta(text.Escape(filepath.Base(path))))
	}
	place := regexp.MustCompile(`(?m)(?:^|[/\\"( ])(` + strings.Join(names, "|") + `)(?:", line |:)(\d+)`)
	if at := strings.LastIndex(said, "\nCaused by: "); at >= 0 && place.MatchString(said[at:]) {
		said = said[at:]
	}
	match := innermost(place.FindAllStringSubmatch(said, -1), said)
	if match == nil {
		return ""
	}
	return match[1] + ":" + match[2]
}

// innermost picks the match that is nearest to the error. Python prints that last, and the others first.
func innermost(matches [][]string, said string) []string {
	switch {
	case len(matches) == 0:
		return nil
	case strings.Contains(said, "Traceback (most recent call last)"):
		return matches[len(matches)-1]
	}
	return matches[0]
}

func lastLine(s string) string {
	s = strings.Trim(s, blanks)
	return strings.Trim(s[strings.LastIndexByte(s, '\n')+1:], blanks)
}

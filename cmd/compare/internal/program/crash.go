package program

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/crash"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/text"
)

// crashed tells a run-time error in the words of the program's runtime, if that has any.
func (p *Program) crashed(e exit) *verdict.Failure {
	report := p.reportOf(e)
	if report.IsOutOfMemory {
		return p.exceededMemory(e)
	}
	f := p.failure(e, verdict.RTE, proc.DescribeEnd(e.State))
	f.Output = text.Excerpt(p.Names.Replace(strings.Trim(string(e.Stdout), blanks)), shownStderr)
	f.Words = p.wordsOf(report)
	return f
}

func (p *Program) reportOf(e exit) crash.Report {
	return crash.Find(crash.Run{Runtime: p.Runtime, Code: p.AllSource, Stderr: p.stderrOf(e), Status: e.State.ExitCode()})
}

// wordsOf returns the error that the runtime has reported, with the user's file and line, or "".
func (p *Program) wordsOf(report crash.Report) string {
	words := text.Head(strings.TrimSpace(report.Words), shownOutput)
	if words == "" {
		return ""
	}
	if place := p.placeIn(report.Trace); place != "" {
		return fmt.Sprintf("%s (%s)", words, place)
	}
	return words
}

// preloadFrame matches a line of a stack that is in judge.js, a file that the user does not have.
var preloadFrame = regexp.MustCompile(`(?m)^ +at .*judge\.cjs:\d+:\d+\)?\r?\n`)

// stderrOf returns what a run has said, in terms of the user's files.
func (p *Program) stderrOf(e exit) string {
	return p.Names.Replace(preloadFrame.ReplaceAllString(string(e.Stderr), ""))
}

// placeIn returns the first file and line of the user's that a trace names, or "".
func (p *Program) placeIn(trace string) string {
	var names []string
	for _, path := range slices.Concat([]string{p.Name}, p.Imports, p.RunsFrom) {
		names = append(names, regexp.QuoteMeta(text.Escape(filepath.Base(path))))
	}
	place := regexp.MustCompile(`(?m)(?:^|[/\\"( \t])(` + strings.Join(names, "|") + `)(?:", line |:)(\d+)`)
	match := place.FindStringSubmatch(trace)
	if match == nil {
		return ""
	}
	return match[1] + ":" + match[2]
}

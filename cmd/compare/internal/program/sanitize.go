package program

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/text"
)

// A Finding is the first error that a sanitizer reported.
type Finding struct {
	File    string // the user's, or empty if the report names no line of theirs
	Line    int
	Message string // the sanitizer's words
}

var (
	sanitizerMessage = regexp.MustCompile(`runtime error: (.+)|ERROR: AddressSanitizer: ([\w-]+)`)
	// The first matches where an undefined operation is, and the second a frame of a stack.
	sourceLine = regexp.MustCompile(`(?m)^(.+?):(\d+):\d+: runtime error|^ *#\d+ .*? (/.+?):(\d+)(?::\d+)?$`)
)

// Sanitize runs a C or C++ program on some games under the address and undefined-behaviour
// sanitizers, up to their first finding. It returns nil if they find nothing, or the compiler lacks them.
func (p *Program) Sanitize(ctx context.Context, games ...[]int) *Finding {
	if p.Sanitized == nil {
		return nil
	}
	argv, err := p.Sanitized(ctx)
	if err != nil {
		return nil
	}
	for _, dice := range games {
		s := p.usual(dice)
		s.argv, s.slowdown = argv, 5
		s.env = []string{"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0", "UBSAN_OPTIONS=print_stacktrace=1"}
		e, err := p.run(ctx, s)
		if finding := p.findingIn(string(e.Stderr)); finding != nil || err != nil || e.Exceeded != "" {
			return finding
		}
	}
	return nil
}

func (p *Program) findingIn(report string) *Finding {
	at := sanitizerMessage.FindStringSubmatchIndex(report)
	if at == nil {
		return nil
	}
	finding := &Finding{Message: text.Head(string(sanitizerMessage.ExpandString(nil, "$1$2", report, at)), shownOutput)}
	for _, match := range sourceLine.FindAllStringSubmatch(report, -1) {
		path := match[1] + match[3]
		if strings.HasPrefix(path, p.Temp) || slices.Contains(p.Imports, filepath.Clean(path)) {
			finding.File = p.Names.Replace(path)
			finding.Line, _ = strconv.Atoi(match[2] + match[4])
			break
		}
	}
	return finding
}

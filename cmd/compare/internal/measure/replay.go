package measure

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// libraryReplay matches the last line of what bench.Run reports, and captures the games in it.
var libraryReplay = regexp.MustCompile(`(?m)^\s*to reproduce: (?:.*` + cases.Variable + `='?([\d x/]*\d))?.*\n?`)

// replaceReplay gives a failure of the old side a command that runs the old side.
// The go test that the benchmark has printed would run the working tree.
func (a Against) replaceReplay(ctx context.Context, s *sampler, failure *verdict.Failure) {
	pattern := fresh.Pattern(s.name)
	mayNeedOthers := s.name == wholeBinary || (failure.Verdict == verdict.RTE && s.worksAlone(ctx, s.turn.String()))
	if s.needsOthers || mayNeedOthers {
		pattern = s.pattern
	}
	words := []string{text.Program(), "bench", "--against", s.Revision, "--pkg", a.Package, "--bench", pattern, "--turn", a.Turn.String()}
	if a.Setup != "" {
		words = append(words, "--setup", a.Setup)
	}
	if a.TimeLimit != 0 {
		words = append(words, "--time-limit", a.TimeLimit.String())
	}
	// With a gate, having nothing to compare is no pass.
	gate := cmp.Or(a.Gate, &Gate{Margin: 0.05})
	words = append(words, "--fail-if-slower", fmt.Sprintf("%.6g%%", 100*gate.Margin))

	var variables []string
	if flags := os.Getenv("GOFLAGS"); flags != "" {
		variables = append(variables, "GOFLAGS="+flags)
	}
	if match := libraryReplay.FindStringSubmatch(failure.Stderr); match != nil && match[1] != "" {
		variables = append(variables, cases.Variable+"="+match[1])
	}
	failure.Stderr = libraryReplay.ReplaceAllString(failure.Stderr, "")
	failure.Replay = text.WithVariables(variables, text.Command(words...))
}

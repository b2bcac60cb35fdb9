package measure

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/timing"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A transcript is what one run of a test binary did, as the testing package tells
// it under -test.v=test2json. Its own lines then begin with a mark.
type transcript struct {
	benchmarks []*benchmarkRun // in the order in which they started
	pkg        string
	output     string
	levels     int // of the user's pattern; a benchmark with fewer runs only as a parent

	finished bool // it came to the line that says PASS or FAIL
	failed   bool // by its exit status
	timedOut bool
}

// A benchmarkRun is one benchmark of a transcript. A parent has no results.
type benchmarkRun struct {
	name    string
	results []Sample
	failed  bool
	skipped bool
	outcome engine.Outcome // if bench.Run gave one
	said    strings.Builder
}

// The marks of the testing package. Go 1.26 has only the first.
const (
	frameMark  = "\x16" // starts a line of the package's own
	errorStart = "\x0f"
	errorEnd   = "\x0e"
	escapeMark = "\x1b" // stands before any of these four in what a benchmark logs
)

// newerMarks removes what Go 1.27 adds to the output, so that the rest is read in one way.
var newerMarks = strings.NewReplacer(
	escapeMark+escapeMark, escapeMark,
	escapeMark+frameMark, "",
	escapeMark+errorStart, "",
	escapeMark+errorEnd, "",
	errorStart, "",
	errorEnd, "",
)

// frameAtEnd matches the testing package's own part of a line. Go 1.26 does not
// escape a frameMark that a benchmark logs, so the words after it must fit too.
var frameAtEnd = regexp.MustCompile(frameMark + ` *(=== .*|--- .*|PASS|FAIL)\n?$`)

func readTranscript(output string, procs int) transcript {
	output = newerMarks.Replace(output)
	t := transcript{output: strings.ReplaceAll(output, frameMark, "")}
	suffix := ""
	if procs > 1 {
		suffix = "-" + strconv.Itoa(procs)
	}
	for line := range strings.Lines(output) {
		frame := frameAtEnd.FindString(line)
		printed := strings.TrimSuffix(line, frame)
		t.takeInText(strings.ReplaceAll(printed, frameMark, ""), suffix)
		t.takeInFrame(strings.Fields(strings.TrimPrefix(frame, frameMark)), suffix)
	}
	return t
}

func (t *transcript) takeInText(line, suffix string) {
	if len(t.benchmarks) == 0 {
		if _, pkg, found := strings.Cut(line, "pkg: "); found {
			t.pkg = strings.TrimSpace(pkg)
		}
		return
	}
	current := t.benchmarks[len(t.benchmarks)-1]
	// Whatever the benchmark printed without a newline stands before its result.
	if at := strings.LastIndex(line, current.name+suffix); at >= 0 {
		if sample, isResult := parseResult(line[at:]); isResult {
			current.results = append(current.results, sample)
			return
		}
	}
	if strings.TrimSpace(line) != current.name {
		current.said.WriteString(line)
	}
}

// parseResult reads a line of Go's benchmark format. A benchmark may report no time.
func parseResult(line string) (Sample, bool) {
	reader := benchfmt.NewReader(strings.NewReader(line), "")
	if !strings.Contains(line, "\t") || !reader.Scan() {
		return Sample{}, false
	}
	result, isResult := reader.Result().(*benchfmt.Result)
	if !isResult {
		return Sample{}, false
	}
	return Sample{Games: result.Iters, Reported: result.Clone()}, true
}

func (t *transcript) takeInFrame(words []string, suffix string) {
	if len(words) == 1 && (words[0] == "PASS" || words[0] == "FAIL") {
		t.finished = true
	}
	if len(words) < 3 {
		return
	}
	kind, name := words[1], words[2]
	if kind == "RUN" {
		t.benchmarks = append(t.benchmarks, &benchmarkRun{name: name})
		return
	}
	b := cmp.Or(t.find(name), t.find(strings.TrimSuffix(name, suffix)))
	switch {
	case b == nil:
	case kind == "FAIL:":
		b.failed = true
	case kind == "SKIP:":
		b.skipped = true
	case kind == "ATTR" && len(words) == 5 && words[3] == timing.OutcomeAttribute:
		b.outcome = engine.Outcome(words[4])
	}
}

func (t *transcript) find(name string) *benchmarkRun {
	for _, b := range slices.Backward(t.benchmarks) {
		if b.name == name {
			return b
		}
	}
	return nil
}

// runOf is find for a caller that takes a benchmark which did not start as one that did nothing.
func (t *transcript) runOf(name string) *benchmarkRun { return cmp.Or(t.find(name), new(benchmarkRun)) }

// wholeBinary names a failure that is no benchmark's, such as that of TestMain.
const wholeBinary = "TestMain"

// interrupted returns the benchmark during which the process ended, or nil.
func (t *transcript) interrupted() *benchmarkRun {
	if t.finished || len(t.benchmarks) == 0 {
		return nil
	}
	last := t.benchmarks[len(t.benchmarks)-1]
	// While a benchmark panics, the testing package may already start the next, which is not to blame.
	for i, b := range t.benchmarks[:len(t.benchmarks)-1] {
		isParent := strings.HasPrefix(t.benchmarks[i+1].name, b.name+"/") || strings.Count(b.name, "/") < t.levels-1
		hasEnded := b.failed || b.skipped || len(b.results) > 0
		if !isParent && !hasEnded && !t.timedOut {
			return b
		}
	}
	if top, _, isChild := strings.Cut(last.name, "/"); isChild && len(last.results) > 0 {
		return cmp.Or(t.find(top), last)
	}
	return last
}

// failures returns each failure by its benchmark's name. A parent that fails only with its child is left out.
func (t *transcript) failures() map[string]*verdict.Failure {
	failures := map[string]*verdict.Failure{}
	for i, b := range t.benchmarks {
		var said strings.Builder
		childFailed := false
		for _, later := range t.benchmarks[i:] {
			isChild := strings.HasPrefix(later.name, b.name+"/")
			childFailed = childFailed || (isChild && later.failed)
			if later == b || isChild || b == t.interrupted() { // last words follow whichever started last
				said.WriteString(later.said.String())
			}
		}
		if (b.failed && !childFailed) || b == t.interrupted() {
			failures[b.name] = t.failure(b, said.String())
		}
	}
	if len(failures) == 0 && (t.failed || !t.finished) {
		failures[wholeBinary] = &verdict.Failure{Verdict: verdict.RTE, Reason: lang.Verbatim("the test binary failed"), Stderr: text.Tail(t.output, 2000)}
	}
	return failures
}

func (t *transcript) failure(b *benchmarkRun, said string) *verdict.Failure {
	f := &verdict.Failure{Verdict: verdict.RTE, Reason: lang.Verbatim("the benchmark failed"), Stderr: text.Excerpt(said, 4000)}
	switch {
	case t.timedOut && b == t.interrupted():
		f.Verdict, f.Reason = verdict.TLE, lang.Verbatim("the benchmark was still running at the limit that --time-limit sets")
	case b.outcome == engine.TimedOut:
		f.Verdict = verdict.TLE
	case b.outcome == engine.Wrong:
		f.Verdict = verdict.WA
	}
	return f
}

package measure

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// longestRun ends a benchmark that hangs, which go test itself would wait for.
const longestRun = 5 * time.Minute

// A testBinary runs the Go benchmarks of one side of a comparison.
type testBinary struct {
	revision.Binary
	names  []string         // of the benchmarks that have no sub-benchmarks
	failed map[string]error // by name
	pkg    string
}

// A transcript is what a test binary printed, and how it ended.
type transcript struct {
	output           string
	failed, timedOut bool
}

func (b *testBinary) run(ctx context.Context, args ...string) (transcript, error) {
	limited, cancel := context.WithTimeout(ctx, longestRun)
	defer cancel()
	// With -test.v each benchmark is named before it starts, and its result has a line to itself.
	common := []string{"-test.run=^$", "-test.v", "-test.paniconexit0", fmt.Sprint("-test.cpu=", runtime.GOMAXPROCS(0))}
	cmd := exec.CommandContext(limited, b.Path, append(common, args...)...)
	cmd.Dir, cmd.WaitDelay = b.Dir, time.Second
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		return transcript{}, errors.Join(ctx.Err(), err)
	}
	t := transcript{output: string(out), timedOut: limited.Err() != nil}
	t.failed = !cmd.ProcessState.Success() || strings.Contains(t.output, "--- FAIL")
	return t, nil
}

var (
	startedLine = regexp.MustCompile(`(?m)^(Benchmark\S*)\r?$`)
	skippedLine = regexp.MustCompile(`(?m)^\s*--- SKIP: (Benchmark\S*)`)
	failedLine  = regexp.MustCompile(`(?m)^\s*--- FAIL: (Benchmark\S*)`)
	lastLine    = regexp.MustCompile(`(?m)^(PASS|FAIL)\r?$`)
)

func captured(pattern *regexp.Regexp, output string) (names []string) {
	for _, match := range pattern.FindAllStringSubmatch(output, -1) {
		names = append(names, match[1])
	}
	return names
}

// discover runs each benchmark once, since sub-benchmarks are named only as they
// run. One that ends the process is noted, and the others are run without it.
func (b *testBinary) discover(ctx context.Context, pattern string) error {
	b.failed = map[string]error{}
	var crashed []string
	for b.Path != "" {
		t, err := b.run(ctx, "-test.bench="+pattern, "-test.benchtime=1x", "-test.skip="+strings.Join(crashed, "|"))
		if err != nil {
			return err
		}
		started := captured(startedLine, t.output)
		if len(started) == 0 && t.failed {
			return fmt.Errorf("the benchmarks of %s do not start: %s", b.Revision, text.Tail(strings.TrimSpace(t.output), 500))
		}
		b.addLeaves(started, captured(skippedLine, t.output))
		for _, name := range captured(failedLine, t.output) {
			b.failed[name] = t.failure(name)
		}
		if len(started) == 0 || lastLine.MatchString(t.output) {
			break
		}
		last := started[len(started)-1]
		skip := fresh.Pattern(last)
		if slices.Contains(crashed, skip) {
			break
		}
		b.failed[last] = t.failure(last)
		crashed = append(crashed, skip)
	}
	return nil
}

// addLeaves adds the benchmarks that were started and are new, less parents and those that skipped.
func (b *testBinary) addLeaves(started, skipped []string) {
	for _, name := range started {
		isChild := func(other string) bool { return strings.HasPrefix(other, name+"/") }
		isParent := slices.ContainsFunc(started, isChild) || slices.ContainsFunc(b.names, isChild)
		if !isParent && !slices.Contains(skipped, name) && !slices.Contains(b.names, name) {
			b.names = append(b.names, name)
		}
	}
}

// measure runs one benchmark for a turn, in a new process.
func (b *testBinary) measure(ctx context.Context, name string, turn time.Duration) (Sample, error) {
	if err := b.failed[name]; err != nil {
		return Sample{}, err
	}
	t, err := b.run(ctx, "-test.bench="+fresh.Pattern(name), "-test.benchtime="+turn.String())
	if err != nil {
		return Sample{}, err
	}
	results := benchfmt.NewReader(strings.NewReader(t.output), name)
	for !t.failed && results.Scan() {
		result, isResult := results.Result().(*benchfmt.Result)
		if !isResult {
			continue
		}
		if seconds, timed := result.Value("sec/op"); timed {
			b.pkg = result.GetConfig("pkg")
			return Sample{Games: result.Iters, Elapsed: time.Duration(seconds * float64(result.Iters) * float64(time.Second))}, nil
		}
	}
	b.failed[name] = t.failure(name)
	return Sample{}, b.failed[name]
}

// wrongAnswer matches how the harness words one.
var wrongAnswer = regexp.MustCompile(`\]\) (is flaky: first )?answered -?\d+, `)

// failure words a run in which a benchmark gave no time.
func (t transcript) failure(name string) error {
	_, said, _ := strings.Cut(t.output, name+"\n")
	if next := startedLine.FindStringIndex(said); next != nil {
		said = said[:next[0]]
	}
	f := &verdict.Failure{Verdict: verdict.RTE, Reason: lang.Verbatim("the benchmark failed"), Stderr: text.Head(said, 2000)}
	switch {
	case t.timedOut || strings.Contains(said, "]) timed out: "):
		f.Verdict = verdict.TLE
	case wrongAnswer.MatchString(said):
		f.Verdict = verdict.WA
	case !t.failed:
		f.Reason = lang.Verbatim("the benchmark reported no time")
	}
	return f
}

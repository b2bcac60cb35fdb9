package measure

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A testBinary runs the Go benchmarks of one side of a comparison.
type testBinary struct {
	revision.Binary
	pattern   string // the user's
	timeLimit time.Duration

	names  []string                    // of the benchmarks that give a result, or fail
	failed map[string]*verdict.Failure // by name
	skips  map[string]string           // what each benchmark that skipped itself said, by name
	pkg    string

	opened, statted []string // the paths in the test log, as the benchmarks were discovered
}

// run runs the binary once. The round tells bench.Run which games to draw.
func (b *testBinary) run(ctx context.Context, round int, args ...string) (transcript, error) {
	procs := runtime.GOMAXPROCS(0)
	common := []string{b.Path, "-test.run=^$", "-test.v=test2json", "-test.paniconexit0", fmt.Sprint("-test.cpu=", procs)}
	// A binary that is killed leaves no files either.
	temp, err := os.MkdirTemp(filepath.Dir(b.Path), "run-")
	if err != nil {
		return transcript{}, err
	}
	defer os.RemoveAll(temp)
	e, err := proc.Job{
		Argv: slices.Concat(common, b.Flags, args), Dir: b.Dir, StderrToStdout: true,
		Env:       append(slices.Clone(b.Env), "TMPDIR="+temp, "TMP="+temp, "TEMP="+temp, fmt.Sprint(fresh.RoundVariable, "=", round)),
		TimeLimit: b.timeLimit, MemoryLimit: math.MaxInt64, OutputLimit: 1 << 30,
	}.Run(ctx)
	if err != nil {
		return transcript{}, err
	}
	t := readTranscript(string(e.Stdout), procs)
	t.levels = strings.Count(b.pattern, "/") + 1
	t.failed, t.timedOut = !e.State.Success(), e.Exceeded == verdict.TLE
	b.pkg = cmp.Or(t.pkg, b.pkg)
	for _, run := range t.benchmarks {
		if run.skipped {
			b.skips[run.name] = run.said.String()
		}
	}
	return t, nil
}

// runOnce gives some benchmarks one iteration each, and notes the files that they use.
func (b *testBinary) runOnce(ctx context.Context, pattern string, skipped []string) (transcript, error) {
	logFile := b.Path + ".log"
	t, err := b.run(ctx, 0, "-test.bench="+pattern, "-test.benchtime=1x", "-test.skip="+strings.Join(skipped, "|"), "-test.testlogfile="+logFile)
	log, _ := os.ReadFile(logFile) // a binary that does not start leaves none
	opened, statted := pathsInTestLog(string(log), b.Dir)
	b.opened = append(b.opened, opened...)
	b.statted = append(b.statted, statted...)
	return t, err
}

// discover runs each benchmark once, because sub-benchmarks are named only as they
// run. One that ends the process is noted, and the others are run without it.
func (b *testBinary) discover(ctx context.Context) error {
	b.failed, b.skips = map[string]*verdict.Failure{}, map[string]string{}
	if !b.hasTests() {
		return nil
	}
	skipped := b.skippedByUser()
	for isFirst := true; ; isFirst = false {
		t, err := b.runOnce(ctx, b.pattern, skipped)
		if err != nil {
			return err
		}
		if len(t.benchmarks) == 0 && t.failed && isFirst {
			return fmt.Errorf("the benchmarks of %s do not start: %s", b.Revision, text.Tail(strings.TrimSpace(t.output), 500))
		}
		failures, last := t.failures(), t.interrupted()
		var done []string
		for _, run := range t.benchmarks {
			if len(run.results) > 0 {
				done = append(done, fresh.Pattern(run.name))
			}
		}
		// The limit is for one benchmark, and others have used some of it.
		deservesMoreTime := t.timedOut && last != nil && len(done) > 0
		if deservesMoreTime {
			delete(failures, last.name)
		}
		b.add(t, failures)
		switch {
		case deservesMoreTime:
			// The process was killed before it wrote its log, so those that are done run once more.
			for _, pattern := range done {
				if _, err := b.runOnce(ctx, pattern, skipped); err != nil {
					return err
				}
			}
			skipped = append(skipped, done...)
		case last == nil || slices.Contains(skipped, fresh.Pattern(last.name)):
			return nil
		default:
			skipped = append(skipped, fresh.Pattern(last.name))
		}
	}
}

// skippedByUser returns the pattern of a -skip in GOFLAGS, which a second -skip would replace.
func (b *testBinary) skippedByUser() (patterns []string) {
	for _, flag := range b.Flags {
		if pattern, isSkip := strings.CutPrefix(flag, "-test.skip="); isSkip {
			patterns = []string{pattern}
		}
	}
	return patterns
}

// hasTests is false on a side where the package is missing, or has no test file.
func (b *testBinary) hasTests() bool { return b.Path != "" }

func (b *testBinary) add(t transcript, failures map[string]*verdict.Failure) {
	maps.Copy(b.failed, failures)
	for _, run := range append(t.benchmarks, &benchmarkRun{name: wholeBinary}) {
		counts := len(run.results) > 0 || failures[run.name] != nil
		if counts && !slices.Contains(b.names, run.name) {
			b.names = append(b.names, run.name)
		}
	}
}

// works reports whether a benchmark gives a result, and has never failed or skipped.
func (b *testBinary) works(name string) bool {
	return slices.Contains(b.names, name) && !b.failsOrSkips(name)
}

// failsOrSkips reports whether a benchmark has, or a parent of it, or the whole binary.
func (b *testBinary) failsOrSkips(benchmark string) bool {
	for name := range b.failed {
		if name == wholeBinary || runsIn(benchmark, name) {
			return true
		}
	}
	_, hasSkipped := b.skipOf(benchmark)
	return hasSkipped
}

// skipOf returns what a benchmark, or a parent of it, said as it skipped itself.
func (b *testBinary) skipOf(benchmark string) (said string, hasSkipped bool) {
	for name, said := range b.skips {
		if runsIn(benchmark, name) {
			return said, true
		}
	}
	return "", false
}

func runsIn(benchmark, parentOrItself string) bool {
	return strings.HasPrefix(benchmark+"/", parentOrItself+"/")
}

// newFailure returns a failure of a run that discover has not already put down to another benchmark.
func (b *testBinary) newFailure(t transcript, name string) *verdict.Failure {
	failures := t.failures()
	if own := failures[name]; own != nil {
		return own
	}
	for _, other := range slices.Sorted(maps.Keys(failures)) {
		if b.failed[other] == nil {
			return failures[other]
		}
	}
	return nil
}

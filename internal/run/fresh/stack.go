package fresh

import (
	"fmt"
	"hash/fnv"
	"regexp"
	"runtime"
	"strings"
)

// harness.TestSolver and its kin are given no *testing.T, so they learn from the
// stack where they were called.

// CallSite names the chain of calls that led here, in the same way in every run of this executable.
func CallSite() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	hash := fnv.New64a()
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Fprintln(hash, frame.Function, frame.Line)
	}
	return fmt.Sprintf("%x", hash.Sum64())
}

var (
	// testFrame matches a test function, or a closure in one, as a stack trace shows it.
	testFrame = regexp.MustCompile(`(?m)^(?:created by )?(?:\S*/)?[^./\s]+\.((?:Test|Example|Fuzz|Benchmark)[\pL\pN_]*)[.( ].*\n\t.*_test\.go:`)
	creator   = regexp.MustCompile(`(?m)^created by .* in goroutine (\d+)$`)
)

// CurrentTest returns the top-level test that this goroutine works for.
func CurrentTest() (test Test) {
	traces := strings.Split(allStacks(), "\n\n")
	// A subtest has a goroutine of its own, so follow the goroutines that made this one.
	for trace := traces[0]; trace != ""; trace = creatorOf(trace, traces) {
		for _, frame := range testFrame.FindAllStringSubmatch(trace, -1) {
			if frame[1] != "TestMain" {
				test = Test(frame[1])
			}
		}
	}
	return test
}

func allStacks() string {
	for size := 64 << 10; ; size *= 4 {
		buffer := make([]byte, size)
		if n := runtime.Stack(buffer, true); n < size {
			return string(buffer[:n])
		}
	}
}

// creatorOf returns the trace of the goroutine that started another, or "" if it has ended.
func creatorOf(trace string, traces []string) string {
	id := creator.FindStringSubmatch(trace)
	if id == nil {
		return ""
	}
	for _, other := range traces {
		if strings.HasPrefix(other, "goroutine "+id[1]+" ") {
			return other
		}
	}
	return ""
}

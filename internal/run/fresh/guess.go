package fresh

import (
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// harness.TestSolver and its kin are given no *testing.T. The stack suggests which
// top-level test they are in, and a child that runs it tells whether that was right.

// ownTest returns the test function that this goroutine is in, or "".
func ownTest() string {
	callers := make([]uintptr, 256)
	return testAmong(callers[:runtime.Callers(0, callers)])
}

// runningTests returns the test functions that are waiting for a subtest, such as one that a helper has made.
func runningTests() (tests []string) {
	const room = 64 // for goroutines that start meanwhile
	records := make([]runtime.StackRecord, runtime.NumGoroutine()+room)
	n, _ := runtime.GoroutineProfile(records)
	for _, record := range records[:min(n, len(records))] {
		test := testAmong(record.Stack())
		if test != "" && calls(record.Stack(), "testing.(*T).Run") && !slices.Contains(tests, test) {
			tests = append(tests, test)
		}
	}
	return tests
}

// testFunction matches the full name of a test function, or of a closure in one.
var testFunction = regexp.MustCompile(`^(?:.*/)?[^./]+\.((?:Test|Example|Fuzz|Benchmark)[\pL\pN_]*)(?:\.|$)`)

// testAmong returns the outermost test function of a stack, or "".
func testAmong(callers []uintptr) (test string) {
	for _, frame := range framesOf(callers) {
		match := testFunction.FindStringSubmatch(frame.Function)
		if match != nil && match[1] != "TestMain" && strings.HasSuffix(frame.File, "_test.go") {
			test = match[1]
		}
	}
	return test
}

func calls(callers []uintptr, function string) bool {
	return slices.ContainsFunc(framesOf(callers), func(frame runtime.Frame) bool { return frame.Function == function })
}

func framesOf(callers []uintptr) (all []runtime.Frame) {
	frames := runtime.CallersFrames(callers)
	for more := len(callers) > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		all = append(all, frame)
	}
	return all
}

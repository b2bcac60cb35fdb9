package call

import (
	"bytes"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// unwindingError describes what recover returned. It must be called while the goroutine unwinds.
func unwindingError(value any) error {
	if value == nil {
		return &Exit{By: exitCaller()}
	}
	return &Panic{Value: fmt.Sprint(value), Site: panicSite(), Stack: strings.TrimSpace(string(debug.Stack()))}
}

// exitCaller names the method of a test, such as t.Fatal, that is ending the goroutine.
func exitCaller() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	name := "runtime.Goexit"
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if method, isOfATest := strings.CutPrefix(frame.Function, "testing.(*common)."); isOfATest {
			name = "t." + strings.TrimSuffix(method, "-fm") // which marks a method that was passed as a value
		}
	}
	return name
}

// panicSite returns the first frame under the runtime's own, which is the line that panicked.
func panicSite() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	underPanic := false
	for {
		frame, more := frames.Next()
		inRuntime := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/")
		if (underPanic && !inRuntime) || !more {
			return fmt.Sprintf("%s:%d", frame.Function, frame.Line)
		}
		if frame.Function == "runtime.gopanic" {
			underPanic = true
		}
	}
}

// goroutineHeading returns how a dump of all stacks begins this goroutine's, such as "goroutine 7 [".
func goroutineHeading() string {
	var buffer [32]byte
	stack := buffer[:runtime.Stack(buffer[:], false)]
	return string(stack[:bytes.IndexByte(stack, '[')+1])
}

// stackOf returns the innermost frames of a goroutine that is calling a solver, or "" if it has ended.
func stackOf(heading *string) string {
	const mostDumped, mostFrames = 16 << 20, 10
	if heading == nil {
		return ""
	}
	dump := make([]byte, mostDumped)
	dump = dump[:runtime.Stack(dump, true)]
	for stack := range strings.SplitSeq(string(dump), "\n\n") {
		if !strings.HasPrefix(stack, *heading) {
			continue
		}
		lines := strings.Split(stack, "\n")
		isOurs := func(line string) bool { return strings.Contains(line, "call.(*Batch).callFrom") }
		if at := slices.IndexFunc(lines, isOurs); at >= 0 {
			lines = lines[:at]
		}
		return strings.Join(lines[:min(len(lines), 1+2*mostFrames)], "\n")
	}
	return ""
}

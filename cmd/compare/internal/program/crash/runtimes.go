package crash

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Few frames begin with a ^, since a program's last debug text may lack its newline.

var nativeFrames = []*regexp.Regexp{
	regexp.MustCompile(`terminate called after throwing an instance of '(.*)'\n(?:  what\(\)(:) ( .*))?`), // GCC
	regexp.MustCompile(`terminating (?:with|due to) uncaught exception of type (.*)`),                     // Clang
	regexp.MustCompile(`.*:\d+: .*: (Assertion .* failed\.)\n`),                                           // glibc
	regexp.MustCompile(`(Assertion failed: .*?), (?:function|file) .*, line \d+`),                         // macOS and Windows
	regexp.MustCompile(`((?:free|malloc|realloc|munmap_chunk)\(\): .*|double free or corruption .*|\*\*\* .* detected \*\*\*: terminated)\n\z`),
}

func inNative(r Run) Report {
	if !r.isAborted() {
		return Report{}
	}
	for _, frame := range nativeFrames {
		if report := lastReport(frame, r.Stderr); report.Words != "" {
			return report
		}
	}
	return Report{}
}

var (
	// The message follows the place since Rust 1.73, and came first until then.
	rustPanic = regexp.MustCompile(`thread '(.*?)' (?:\(\d+\) )?panicked at (?:.*:\d+:\d+:\n(.*)|'(.*)', .*:\d+:\d+)`)
	rustAbort = regexp.MustCompile(`(thread '.*' )(?:\(\d+\) )?(has overflowed its stack)\n|(memory allocation of \d+ bytes failed)\n`)
	// rustRelay matches a panic that only passes on that of another thread.
	rustRelay  = regexp.MustCompile(`: Any \{ \.\. \}$|^a scoped thread panicked$`)
	rustResult = regexp.MustCompile(`(Error: .*)\n\z`) // which main has returned
)

func inRust(r Run) Report {
	const panicked = 101
	switch {
	case r.isAborted():
		return lastReport(rustAbort, r.Stderr)
	case r.Status == 1 && r.Runtime == Rust && !exitsItself.MatchString(r.Code):
		return lastReport(rustResult, r.Stderr)
	}
	for _, match := range slices.Backward(rustPanic.FindAllStringSubmatch(r.Stderr, -1)) {
		thread, words := match[1], match[2]+match[3]
		isFatal := r.Status == panicked || (r.Status == 0 && thread != "main")
		if isFatal && !rustRelay.MatchString(words) {
			return Report{Words: words, Trace: match[0]}
		}
	}
	return Report{}
}

var (
	goFrame = regexp.MustCompile(`((?:panic|fatal error): .*\n(?:\t.*\n|\[signal .*\n)*)\n(?:goroutine \d+ |runtime stack:)`)
	// A panic in a deferred call is listed after the one that it replaces.
	goError = regexp.MustCompile(`(?m)^\t?((?:panic|fatal error): .*)`)
)

func inGo(r Run) Report {
	if r.Status != 2 {
		return Report{}
	}
	report := lastReport(goFrame, r.Stderr)
	for _, match := range goError.FindAllStringSubmatch(report.Words, -1) {
		report.Words = match[1]
	}
	return report
}

// jvmException matches an exception's first line, any more lines of its message, and its frames.
const jvmException = `.*\n(?:(?:[^\t\n].*)?\n)*?(?:\t.*\n)+`

var (
	jvmFrame  = regexp.MustCompile(`Exception in thread "(.*?)" (` + jvmException + `(?:Caused by: ` + jvmException + `)*|.*)`)
	jvmNoHeap = regexp.MustCompile(`Exception: (\S+) thrown from the UncaughtExceptionHandler in thread "main"`)
)

// inJVM gives the last "Caused by" of the exception, since the others only wrap it.
func inJVM(r Run) Report {
	for _, match := range jvmFrame.FindAllStringSubmatch(r.Stderr, -1) {
		thread, whole := match[1], match[2]
		if isFatal := r.Status == 0 || (r.Status == 1 && thread == "main"); !isFatal {
			continue
		}
		chain := strings.Split(whole, "\nCaused by: ")
		cause := chain[len(chain)-1]
		words, _, _ := strings.Cut(cause, "\n")
		return Report{Words: words, Trace: cause + "\n" + whole}
	}
	return lastReport(jvmNoHeap, r.Stderr)
}

var (
	pythonFrame = regexp.MustCompile(`(Exception in thread .*:\n)?Traceback \(most recent call last\):\n((?:  .*\n)+)(.*)`)
	// The traceback of an exception that nobody caught begins at the bottom of its thread.
	pythonMain   = regexp.MustCompile(`\A.*, in (<module>|_run_module_as_main)\n`)
	pythonThread = regexp.MustCompile(`\A.*, in _bootstrap_inner\n`)
	// pythonCalls matches a call of a traceback, or a line that stands for many.
	pythonCalls = regexp.MustCompile(`(?m)^  (?:File "|\[Previous line repeated (\d+) )`)

	printsTracebacks = regexp.MustCompile(`(print|format)_exc|\.exception\(|\bexc_info\b`)
	// exitsItself matches the ways in which Python and Rust may exit with another status than 0.
	exitsItself = regexp.MustCompile(`(?i)(exit|quit)\s*\(\s*[^\s0)]|ExitCode`)
)

func inPython(r Run) Report {
	// A program that prints a caught exception, and later exits with 1, looks just like one that died of it.
	cannotTell := printsTracebacks.MatchString(r.Code) && exitsItself.MatchString(r.Code)
	for _, match := range slices.Backward(pythonFrame.FindAllStringSubmatch(r.Stderr, -1)) {
		namesThread, frames, words := match[1] != "", match[2], match[3]
		isMain, isThread := pythonMain.MatchString(frames), pythonThread.MatchString(frames)
		if lacksItsBottom(frames) {
			isMain, isThread = !namesThread, namesThread
		}
		if (r.Status == 1 && isMain && !cannotTell) || (r.Status == 0 && isThread) {
			lines := strings.Split(frames, "\n")
			slices.Reverse(lines)
			return Report{Words: words, Trace: strings.Join(lines, "\n")}
		}
	}
	return Report{}
}

// lacksItsBottom reports whether a traceback is as long as Python, up to 3.12, lets that of an uncaught exception be.
func lacksItsBottom(frames string) bool {
	const mostPrinted = 1000
	calls := 0
	for _, match := range pythonCalls.FindAllStringSubmatch(frames, -1) {
		repeats, _ := strconv.Atoi(match[1]) // it is empty for a single call
		calls += max(repeats, 1)
	}
	return calls == mostPrinted
}

var (
	// Only an exception that nobody caught comes under its line of source and a row of carets.
	nodeFrame  = regexp.MustCompile(`.*:\d+\n.*\n[ \t]*\^+\n\n?(.*[^\n\[{])\n`)
	nodeNoHeap = regexp.MustCompile(`FATAL ERROR: .*(JavaScript heap out of memory)\n`)
	// Until Node 15, a promise that is rejected does not end the process.
	nodeRejection = regexp.MustCompile(`\(node:\d+\) UnhandledPromiseRejectionWarning: (.*)\n(?s:.*)`)
)

func inNode(r Run) Report {
	switch {
	case r.isAborted():
		return lastReport(nodeNoHeap, r.Stderr)
	case r.Status == 0:
		return lastReport(nodeRejection, r.Stderr)
	case r.Status == 1:
		return lastReport(nodeFrame, r.Stderr)
	}
	return Report{}
}

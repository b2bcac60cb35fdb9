package crash

import (
	"regexp"
	"slices"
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
	goFrame = regexp.MustCompile(`((?:panic|fatal error): .*\n(?:\t.*\n|\[signal .*\n)*)\n((?:goroutine \d+ |runtime stack:)(?s:.*))`)
	// A panic in a deferred call is listed after the one that it replaces.
	goError = regexp.MustCompile(`(?m)^\t?((?:panic|fatal error): .*)`)
)

func inGo(r Run) Report {
	if r.Status != 2 {
		return Report{}
	}
	match := goFrame.FindStringSubmatch(r.Stderr)
	if match == nil {
		return Report{}
	}
	return Report{Words: lastMatch(goError, match[1])[1], Trace: match[2]}
}

// jvmException matches an exception's first line, any more lines of its message, and its frames.
const jvmException = `(.*)\n(?:(?:[^\t\n].*)?\n)*?(?:\t.*\n)+`

var (
	jvmFrame  = regexp.MustCompile(`Exception in thread "(.*?)" (?:` + jvmException + `(?:Caused by: ` + jvmException + `)*|(.*))`)
	jvmNoHeap = regexp.MustCompile(`Exception: (\S+) thrown from the UncaughtExceptionHandler in thread "main"`)
)

// inJVM gives the last "Caused by" of the exception, since the others only wrap it.
func inJVM(r Run) Report {
	for _, match := range jvmFrame.FindAllStringSubmatch(r.Stderr, -1) {
		whole, thread, outermost, cause, traceless := match[0], match[1], match[2], match[3], match[4]
		if isFatal := r.Status == 0 || (r.Status == 1 && thread == "main"); !isFatal {
			continue
		}
		if cause == "" {
			return Report{Words: outermost + traceless, Trace: whole}
		}
		return Report{Words: cause, Trace: whole[strings.LastIndex(whole, "\nCaused by: "):] + whole}
	}
	return lastReport(jvmNoHeap, r.Stderr)
}

var (
	pythonFrame = regexp.MustCompile(`Traceback \(most recent call last\):\n((?:  .*\n)+)(.*)`)
	// The traceback of an exception that nobody caught begins at the bottom of its thread.
	pythonMain   = regexp.MustCompile(`\A.*, in (<module>|_run_module_as_main)\n`)
	pythonThread = regexp.MustCompile(`\A.*, in _bootstrap_inner\n`)

	printsTracebacks = regexp.MustCompile(`(print|format)_exc|\.exception\(|\bexc_info\b`)
	// exitsItself matches the ways in which Python and Rust may exit with another status than 0.
	exitsItself = regexp.MustCompile(`(?i)(exit|quit)\s*\(\s*[^\s0)]|ExitCode`)
)

func inPython(r Run) Report {
	// A program that prints a caught exception, and later exits with 1, looks just like one that died of it.
	cannotTell := printsTracebacks.MatchString(r.Code) && exitsItself.MatchString(r.Code)
	for _, match := range slices.Backward(pythonFrame.FindAllStringSubmatch(r.Stderr, -1)) {
		frames, words := match[1], match[2]
		endedMain := r.Status == 1 && pythonMain.MatchString(frames) && !cannotTell
		if endedMain || (r.Status == 0 && pythonThread.MatchString(frames)) {
			lines := strings.Split(frames, "\n")
			slices.Reverse(lines)
			return Report{Words: words, Trace: strings.Join(lines, "\n")}
		}
	}
	return Report{}
}

var (
	// Only an exception that nobody caught comes under its line of source and a row of carets.
	nodeFrame  = regexp.MustCompile(`.*:\d+\n.*\n[ \t]*\^+\n\n?(.*[^\n\[{])\n(?s:.*)`)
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

package fresh

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// TestFlag returns the value of a flag of go test, such as "run", or "" outside a test binary.
func TestFlag(name string) string {
	if f := flag.Lookup("test." + name); f != nil {
		return f.Value.String()
	}
	return ""
}

// IsFuzzWorker reports whether Go's fuzzer started this process to run its inputs.
func IsFuzzWorker() bool { return TestFlag("fuzzworker") == "true" }

// isRunByGate reports whether it was compare bench, and not the user, that chose the flags of this process.
func isRunByGate() bool { return os.Getenv(RoundVariable) != "" }

func isTestBinary() bool { return flag.Lookup("test.run") != nil }

func isBenchmark(test string) bool { return strings.HasPrefix(test, "Benchmark") }

// Pattern matches a test or a benchmark, given by its full name, and no other.
func Pattern(test string) string {
	var levels []string
	for level := range strings.SplitSeq(test, "/") {
		levels = append(levels, "^"+regexp.QuoteMeta(level)+"$")
	}
	return strings.Join(levels, "/")
}

// ownArguments returns the arguments of this process, less the flags of go test.
func ownArguments() (own []string) {
	args := os.Args[1:]
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		f := flag.Lookup(name)
		if f == nil || !strings.HasPrefix(name, "test.") {
			own = append(own, args[i])
			continue
		}
		boolean, canTell := f.Value.(interface{ IsBoolFlag() bool })
		standsAlone := hasValue || (canTell && boolean.IsBoolFlag())
		if !standsAlone {
			i++ // the next argument is its value
		}
	}
	return own
}

// namedFiles returns the files that go test was given in place of a package. The
// binary has no record of them, so they are known only where the system shows
// the arguments of its parent.
func namedFiles() (files []string) {
	arguments, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", os.Getppid()))
	for word := range strings.SplitSeq(string(arguments), "\x00") {
		if word == "-args" {
			break
		}
		if strings.HasSuffix(word, ".go") && !strings.HasPrefix(word, "-") {
			files = append(files, word)
		}
	}
	return files
}

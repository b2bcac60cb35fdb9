package fresh

import (
	"context"
	"flag"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Test is the name of a test, example, fuzz target or benchmark of this test
// binary. It is empty if that is not known.
type Test string

// TestFlag returns the value of a flag of go test, such as "run", or "" outside a test binary.
func TestFlag(name string) string {
	if f := flag.Lookup("test." + name); f != nil {
		return f.Value.String()
	}
	return ""
}

// IsFuzzWorker reports whether Go's fuzzer started this process to run its inputs.
func IsFuzzWorker() bool { return TestFlag("fuzzworker") == "true" }

// IsBenchmark reports whether the test is one.
func (t Test) IsBenchmark() bool { return strings.HasPrefix(string(t), "Benchmark") }

// Origin returns the origin of a solver that the test comes to. The child runs
// that test and no other.
func (t Test) Origin(solver string, visit int) Origin {
	origin := Origin{Command: t.Command}
	// Only a test binary may be run again. A fuzz worker has no time for it.
	if flag.Lookup("test.run") == nil || IsFuzzWorker() {
		return origin
	}
	if t == "" {
		origin.Run = func(context.Context, [][]int) []call.Reply { return nil }
		return origin
	}
	p := Process{Args: t.childArguments(), Solver: solver, Visit: visit}
	origin.Run, origin.Namesakes = p.Run, p.Namesakes
	return origin
}

// Pattern matches the test and no other.
func (t Test) Pattern() string {
	var levels []string
	for level := range strings.SplitSeq(string(t), "/") {
		levels = append(levels, "^"+regexp.QuoteMeta(level)+"$")
	}
	return strings.Join(levels, "/")
}

func (t Test) childArguments() []string {
	// These flags decide how often, and in which subtests, the test comes to a solver.
	var args []string
	for _, name := range []string{"short", "count", "cpu", "skip"} {
		args = append(args, "-test."+name+"="+TestFlag(name))
	}
	if t.IsBenchmark() {
		return slices.Concat(args, []string{"-test.run=^$", "-test.benchtime=1x", "-test.bench=" + t.Pattern()}, ownFlags())
	}
	run := t.Pattern()
	if _, subtests, chosen := strings.Cut(TestFlag("run"), "/"); chosen {
		run += "/" + subtests
	}
	return slices.Concat(args, []string{"-test.run=" + run}, ownFlags())
}

// ownFlags returns the arguments of this process, less the flags of go test.
func ownFlags() (own []string) {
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

// Command returns the go test command that gives the test some games before its own.
func (t Test) Command(games [][]int) string {
	return text.WithVariable(cases.Variable, cases.FormatSequence(games), t.goTest())
}

func (t Test) goTest() string {
	words := []string{"go", "test"}
	if t == "" {
		return text.Command(words...)
	}
	info, _ := debug.ReadBuildInfo()
	words = append(words, buildFlags(info)...)
	this, none := t.Pattern(), "^$"
	if runtime.GOOS == "windows" { // the command will stand in quotes, so it can hold none
		this, none = string(t), "NONE"
	}
	if t.IsBenchmark() {
		words = append(words, "-run", none, "-bench", this)
	} else {
		words = append(words, "-run", this)
	}
	// With its package named, the command works from any folder of the module.
	if info != nil && !strings.HasPrefix(info.Path, "command-line-arguments") {
		words = append(words, strings.TrimSuffix(info.Path, ".test"))
	}
	if own := ownFlags(); len(own) > 0 {
		words = slices.Concat(words, []string{"-args"}, own)
	}
	return text.Command(words...)
}

// buildFlags returns those of the binary's flags that choose which code is in it.
func buildFlags(info *debug.BuildInfo) (flags []string) {
	if info == nil {
		return nil
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "-tags":
			flags = append(flags, "-tags", setting.Value)
		case "-race":
			flags = append(flags, "-race")
		}
	}
	return flags
}

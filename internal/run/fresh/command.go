package fresh

import (
	"flag"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/text"
)

// LongestCommand is the most that anyone is asked to paste.
const LongestCommand = 500

// Command returns the go test command that gives the site some games before its
// own. With no games, it runs the test as this process did.
func (s Site) Command(games [][]int) string {
	selection := selecting(s.Test)
	if s.IsLong {
		selection = append([]string{"-v"}, selection...)
	}
	if games == nil {
		return asBefore(selection)
	}
	return goTest(games, selection)
}

func firstCommand() string {
	return asBefore(givenFlags("run", "bench", "benchtime", "fuzz", "fuzztime", "shuffle"))
}

// asBefore adds the count and the games that this process was given, unless they are too many to print.
func asBefore(selection []string) string {
	if !isRunByGate() {
		selection = append(selection, givenFlags("count")...)
	}
	games, _ := cases.FromEnvironment() // a bad variable has ended the test by now
	if command := goTest(games, selection); len(command) <= LongestCommand {
		return command
	}
	return goTest(nil, selection)
}

// unquotable matches what would need quotes in cmd.exe.
var unquotable = regexp.MustCompile(`[^\pL\pN_/-]`)

func selecting(test string) []string {
	// A very long name gives way to its parent's.
	for len(test) > LongestCommand/3 && strings.Contains(test, "/") {
		test = test[:strings.LastIndex(test, "/")]
	}
	this, none := Pattern(test), "^$"
	if runtime.GOOS == "windows" { // the command will stand in quotes, so it can hold none
		this, none = unquotable.ReplaceAllString(test, "."), "NONE"
	}
	if isBenchmark(test) {
		return []string{"-run", none, "-bench", this}
	}
	return []string{"-run", this}
}

// goTest keeps every flag and variable of this run that could decide its result.
func goTest(games [][]int, selection []string) string {
	info, _ := debug.ReadBuildInfo()
	kept := givenFlags("short", "cpu", "skip", "timeout")
	if isRunByGate() {
		kept = givenFlags("short")
	}
	if !slices.Contains(selection, "-count") {
		kept = slices.Insert(kept, 0, "-count=1") // or else go test would repeat a lucky pass from its cache
	}
	words := slices.Concat([]string{"go", "test"}, buildFlags(info), kept, selection, packageOf(info))
	if own := ownArguments(); len(own) > 0 {
		words = slices.Concat(words, []string{"-args"}, own)
	}
	var variables []string
	if games != nil {
		variables = []string{cases.Variable + "=" + cases.FormatSequence(games)}
	}
	return text.WithVariables(append(variables, decisiveVariables()...), text.Command(words...))
}

// givenFlags returns those of some flags of go test that do not have their usual value.
func givenFlags(names ...string) (words []string) {
	const usualTimeout = "10m0s" // which go test passes on unasked
	given := map[string]*flag.Flag{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = f })
	for _, name := range names {
		f := given["test."+name]
		if f == nil {
			continue
		}
		value := f.Value.String()
		switch {
		case name == "timeout" && value == usualTimeout, name != "timeout" && value == f.DefValue:
		case value == "true":
			words = append(words, "-"+name)
		default:
			words = append(words, "-"+name, value)
		}
	}
	return words
}

// packageOf names what was tested, so that the command works from any folder of the module.
func packageOf(info *debug.BuildInfo) []string {
	if info != nil && !strings.HasPrefix(info.Path, "command-line-arguments") {
		return []string{strings.TrimSuffix(info.Path, ".test")}
	}
	if files := namedFiles(); files != nil {
		return files
	}
	return []string{"THE_SAME_FILES.go"}
}

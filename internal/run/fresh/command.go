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

// Command returns the go test command that gives a test some games before its
// own. With no games, it runs the test as this process did. If the test is not
// known, it selects what this process was told to run.
func Command(test string, games [][]int) string {
	selection := givenFlags("run", "bench")
	if test != "" {
		selection = selecting(test)
	}
	if games == nil {
		return asBefore(selection)
	}
	return text.WithVariables([]string{cases.Variable + "=" + cases.FormatSequence(games)}, goTest(selection))
}

func firstCommand() string {
	return asBefore(givenFlags("run", "bench", "benchtime", "fuzz", "fuzztime", "shuffle"))
}

// asBefore adds the count and the games that this process was given, unless they are too many to print.
func asBefore(selection []string) string {
	command := goTest(append(selection, givenFlags("count")...))
	games, _ := cases.FromEnvironment() // a bad variable has ended the test by now
	withGames := text.WithVariables([]string{cases.Variable + "=" + cases.FormatSequence(games)}, command)
	if games == nil || len(withGames) > LongestCommand {
		return command
	}
	return withGames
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

// goTest keeps every flag of this run that could decide its result.
func goTest(selection []string) string {
	info, _ := debug.ReadBuildInfo()
	words := slices.Concat([]string{"go", "test"}, buildFlags(info), givenFlags("short", "cpu", "skip", "timeout"), selection, packageOf(info))
	if own := ownArguments(); len(own) > 0 {
		words = slices.Concat(words, []string{"-args"}, own)
	}
	return text.Command(words...)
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

// buildFlags returns those of the binary's flags that change the code in it.
func buildFlags(info *debug.BuildInfo) (flags []string) {
	if info == nil {
		return nil
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "-tags", "-gcflags", "-ldflags":
			flags = append(flags, setting.Key, setting.Value)
		case "-race", "-asan", "-msan":
			flags = append(flags, setting.Key)
		}
	}
	return flags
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

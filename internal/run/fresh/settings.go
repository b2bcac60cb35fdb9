package fresh

import (
	"encoding/json"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

const (
	// SeedVariable is the environment variable that changes the seed of the properties.
	SeedVariable = "YUTDIFF_SEED"
	// RoundVariable holds the number of the round in which compare bench runs a Go
	// benchmark. bench.Run takes it as its seed, so each round has other games.
	RoundVariable = "YUTDIFF_ROUND"
	// GateMacro begins the name of a macro that compare bench defines for C and assembly.
	// It only keeps that build apart in Go's cache, so a replay leaves it out.
	GateMacro = "YUTDIFF_GATE_"
)

// buildFlags returns the flags with which the binary was built, less those that go always has.
func buildFlags(info *debug.BuildInfo) (flags []string) {
	if info == nil {
		return nil
	}
	for _, s := range info.Settings {
		switch {
		case !strings.HasPrefix(s.Key, "-"), s.Key == "-compiler" && s.Value == "gc", s.Key == "-buildmode" && s.Value == "exe":
		case strings.Contains(s.Value, GateMacro):
		case s.Value == "true":
			flags = append(flags, s.Key)
		default:
			flags = append(flags, s.Key, s.Value)
		}
	}
	return flags
}

// decisiveVariables returns, as NAME=VALUE, the variables that a replay could not do without.
var decisiveVariables = sync.OnceValue(func() []string {
	variables := buildVariables()
	for _, variable := range firstEnvironment {
		name, value, _ := strings.Cut(variable, "=")
		if value != "" && slices.Contains([]string{SeedVariable, "GODEBUG", "GOMAXPROCS", "GOGC", "GOMEMLIMIT"}, name) {
			variables = append(variables, variable)
		}
	}
	return variables
})

// buildVariables returns the settings of the build, such as GOARCH, that the user has chosen.
// Those are in the environment, or else are not what go would choose by itself.
func buildVariables() (variables []string) {
	info, known := debug.ReadBuildInfo()
	if !known {
		return nil
	}
	var names []string
	values := map[string]string{}
	for _, s := range info.Settings {
		s.Value, _, _ = strings.Cut(s.Value, " -D"+GateMacro)
		isVariable := strings.HasPrefix(s.Key, "GO") || strings.HasPrefix(s.Key, "CGO_")
		if isVariable && s.Value != "" {
			names = append(names, s.Key)
			values[s.Key] = s.Value
		}
	}
	usual := defaultsOf(names)
	for _, name := range names {
		variable := name + "=" + values[name]
		if values[name] != usual[name] || slices.Contains(firstEnvironment, variable) {
			variables = append(variables, variable)
		}
	}
	return variables
}

// defaultsOf asks go for the values that some settings have when the environment lacks them.
func defaultsOf(names []string) (defaults map[string]string) {
	cmd := exec.Command("go", append([]string{"env", "-json"}, names...)...)
	cmd.Dir = firstFolder
	cmd.Env = slices.DeleteFunc(slices.Clone(firstEnvironment), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(names, name)
	})
	// Without an answer, every setting counts as chosen.
	out, _ := cmd.Output()
	_ = json.Unmarshal(out, &defaults)
	return defaults
}

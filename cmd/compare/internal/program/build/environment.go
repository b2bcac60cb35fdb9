package build

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// A judge has none of the user's settings. Those that change how a toolchain or
// a runtime behaves are left out, and those that say where things are stay.
var (
	colourSetting  = regexp.MustCompile(`^(FORCE_COLOR|CLICOLOR|CLICOLOR_FORCE|GCC_COLORS)$`)
	runtimeSetting = regexp.MustCompile(`^(` +
		`(PYTHON|PYPY|NODE_|RUST_|MALLOC_|LC_).*|` +
		`_?JAVA_(TOOL_)?OPT(ION)?S|JDK_JAVAC?_OPTIONS|KOTLIN_OPTS|CLASSPATH|` +
		`GO(GC|DEBUG|MAXPROCS|MEMLIMIT|TRACEBACK)|GLIBC_TUNABLES|LD_PRELOAD|LANG|LANGUAGE)$`)
	locations = []string{"PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "NODE_PATH", "NODE_VERSION"}
)

// environment returns the variables of a program whose files go under temp. A
// command runs as it would from a shell, but for colour, which is no part of an answer.
func environment(temp string, isCommand bool) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		changesRuntime := runtimeSetting.MatchString(name) && !slices.Contains(locations, name)
		return colourSetting.MatchString(name) || (changesRuntime && !isCommand)
	})
	if !isCommand {
		// Compilers then speak English, and the JVM can open a class with a Korean name.
		env = append(env, "LC_ALL=C.UTF-8")
	}
	// Whatever a killed compiler or program leaves behind goes with our folder.
	return append(env, "TMPDIR="+temp, "TMP="+temp, "TEMP="+temp)
}

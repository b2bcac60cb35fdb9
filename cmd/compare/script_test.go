package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata and in the manual")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"compare": main,
		// compare, with one more solver, which is wrong.
		"compare-planted": func() {
			found, _ := faults.Lookup("no-shortcut-10")
			os.Exit(runProcess(append(builtInSolvers(), faultySolver("planted", found))))
		},
	})
}

var (
	measurement = regexp.MustCompile(` *[\d.,]+ ((ns|µs|ms|s|minutes?|hours)\b|[KM]B\b|분|시간)`)
	// How far the search had come when it found the failure depends on the number of cores.
	outputs = regexp.MustCompile(`all \d+ of its outputs|출력 \d+개가| WA +\d+ `)
	// On a very busy machine any program counts as slow.
	slowNote    = regexp.MustCompile(`(?m)^compare: .*--explain-time.*\n`)
	nanoseconds = regexp.MustCompile(`"ns":\d+`)
)

// untimed blanks out what differs from run to run.
func untimed(transcript string) string {
	transcript = outputs.ReplaceAllStringFunc(slowNote.ReplaceAllString(transcript, ""), func(s string) string { return regexp.MustCompile(` +\d+`).ReplaceAllString(s, " N") })
	return nanoseconds.ReplaceAllString(measurement.ReplaceAllString(transcript, " TIME"), `"ns":0`)
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func runScripts(t *testing.T, dir string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir: dir, UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", solvertest.Root())
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Values["test"] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// needs TOOL...: skip the script without them.
			"needs": func(ts *testscript.TestScript, _ bool, tools []string) {
				solvertest.NeedTools(ts.Value("test").(testing.TB), tools...)
			},
			// heavy: skip the script under the race detector.
			"heavy": func(ts *testscript.TestScript, _ bool, _ []string) {
				solvertest.SkipUnderRace(ts.Value("test").(testing.TB))
			},
			// status N COMMAND...: exec, and demand that exit status.
			"status": status,
			// replay N: give the replay line in stdout to a shell, and demand that exit status.
			"replay": func(ts *testscript.TestScript, _ bool, args []string) {
				line := regexp.MustCompile(`(?:To replay|to reproduce): compare (.*)`).FindStringSubmatch(ts.ReadFile("stdout"))
				if line == nil {
					ts.Fatalf("stdout has no replay line")
				}
				status(ts, false, []string{args[0], "sh", "-c", "compare-planted " + line[1]})
			},
			// untimed: blank out the times in stdout.
			"untimed": func(ts *testscript.TestScript, _ bool, _ []string) {
				fmt.Fprint(ts.Stdout(), untimed(ts.ReadFile("stdout")))
			},
			// edit FILE OLD NEW: replace text that must be there.
			"edit": func(ts *testscript.TestScript, _ bool, args []string) {
				contents := ts.ReadFile(args[0])
				if !strings.Contains(contents, args[1]) {
					ts.Fatalf("%s does not hold %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(contents, args[1], args[2], 1)), 0o600))
			},
		},
	})
}

//go:build long && linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// A release is an earlier compare, built from the history, and a folder in
// which it and today's compare take turns.
type release struct{ source, binary, dir string }

func buildRelease(t *testing.T, commit string) release {
	t.Helper()
	r := release{source: t.TempDir(), binary: filepath.Join(t.TempDir(), "compare"), dir: t.TempDir()}
	build := exec.Command("bash", "-eo", "pipefail", "-c", `git archive "$1" | tar -x -C "$2"; go build -C "$2" -o "$3" ./cmd/compare`, "bash", commit, r.source, r.binary)
	build.Dir = solvertest.Root()
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.NoError(t, os.CopyFS(r.dir, os.DirFS(filepath.Join(r.source, "examples"))))
	return r
}

// run runs a shell line in which $C is the given compare.
func (r release) run(t *testing.T, binary, line string) (stdout string, status int) {
	t.Helper()
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env, cmd.Stderr = r.dir, append(os.Environ(), "C="+binary, "XDG_CACHE_HOME="+r.dir), t.Output()
	out, _ := cmd.Output()
	return string(out), cmd.ProcessState.ExitCode()
}

func (r release) then(t *testing.T, line string) string {
	t.Helper()
	out, _ := r.run(t, r.binary, line)
	return out
}

func (r release) now(t *testing.T, line string) string {
	t.Helper()
	out, _ := r.run(t, "compare", line)
	return out
}

func TestLongWhatWasReleasedStillWorks(t *testing.T) {
	solvertest.NeedTools(t, "bash", "git", "python3", "g++")
	commits, err := os.ReadFile(filepath.Join(solvertest.Root(), ".ci", "releases"))
	require.NoError(t, err)
	for commit := range strings.FieldsSeq(string(commits)) {
		r := buildRelease(t, commit)
		t.Run(commit+" commands and flags", r.testFlags)
		t.Run(commit+" JSON fields and exit statuses", r.testJSON)
		t.Run(commit+" fault ids", r.testFaults)
		t.Run(commit+" stored files", r.testStoredFiles)
	}
}

func (r release) testFlags(t *testing.T) {
	offered := func(completions string) []string {
		return regexp.MustCompile(`(?m)^[\w-]+`).FindAllString(completions, -1)
	}
	commands := offered(r.then(t, `$C __complete ''`))
	require.Contains(t, commands, "sweep")
	assert.Subset(t, offered(r.now(t, `$C __complete ''`)), commands)
	for _, command := range append(commands, "") {
		line := "$C __complete " + command + " -"
		assert.Subset(t, offered(r.now(t, line)), offered(r.then(t, line)), command)
	}
}

// fieldsOf lists the path and the kind of each value in some JSON, such as `.play[].die 0`.
func fieldsOf(path string, value json.RawMessage) (fields []string) {
	var object map[string]json.RawMessage
	var array []json.RawMessage
	switch {
	case json.Unmarshal(value, &object) == nil:
		for name, member := range object {
			fields = append(fields, fieldsOf(path+"."+name, member)...)
		}
	case json.Unmarshal(value, &array) == nil:
		for _, element := range array {
			fields = append(fields, fieldsOf(path+"[]", element)...)
		}
	}
	return append(fields, path+" "+regexp.MustCompile(`[-\d]`).ReplaceAllString(strings.Replace(string(value[:1]), "f", "t", 1), "0"))
}

func (r release) testJSON(t *testing.T) {
	fields := func(out string) []string {
		return fieldsOf("", json.RawMessage("["+strings.ReplaceAll(strings.TrimSpace(out), "\n", ",")+"]"))
	}
	for _, line := range []string{
		`printf '5 1 -> 22\n1111111111111\n' | $C --json`,
		`$C check --json --no-history --time 0 right.cpp wrong.py`,
		`echo oops >ce.c; $C check --json --no-history ce.c -- sh -c 'echo oops >&2; exit 3'`,
		`$C check --json --no-history -- echo 0`,
		`$C bench --json --rounds 6 --turn 1ms`,
		`$C bench --json --rounds 6 right.cpp`,
		`$C sweep --json --shard 1/1000000 -- echo 133`,
		`rm -rf st; $C sweep --impl memo --shard 2/1000 --state st >/dev/null; $C sweep --json --merge --state st`,
		`$C table --json`,
		`$C faults --json thirties-collide`,
		`$C suite --json --first 2`,
		`echo '1111111111 -> 1' >t.txt; $C suite --json --grade t.txt`,
		`$C --json 7`,
	} {
		then, thenStatus := r.run(t, r.binary, line)
		now, nowStatus := r.run(t, "compare", line)
		assert.Equal(t, thenStatus, nowStatus, line)
		assert.Subset(t, fields(now), fields(then), line)
	}
}

// An id keeps its meaning if it stays in its family and answers as it did.
func (r release) testFaults(t *testing.T) {
	const list = `package main
import ("fmt"; "github.com/yutdiff/yutdiff/internal/faults"; "github.com/yutdiff/yutdiff/internal/suite")
func main() {
	for _, f := range faults.All() {
		for _, in := range suite.Inputs()[:1+max(f.FirstCatch(suite.Inputs()), 0)] {
			if got := faults.Game(f).Answer(in.Dice()); got != int(faults.Truth()[in]) || suite.Harmless(f) {
				fmt.Println(f.ID, f.Family, in, got)
			}
		}
	}
}`
	require.NoError(t, os.WriteFile(filepath.Join(r.source, "list.go"), []byte(list), 0o600))
	listed, err := exec.Command("go", "run", "-C", r.source, "list.go").Output()
	require.NoError(t, err)
	require.Greater(t, strings.Count(string(listed), "\n"), 7000)
	for line := range strings.Lines(string(listed)) {
		var (
			id     string
			family faults.Family
			in     game.Input
			got    int
		)
		_, err := fmt.Sscan(line, &id, &family, &in, &got)
		require.NoError(t, err)
		f := solvertest.Faults(t, id)[0]
		require.Equal(t, family, f.Family, id)
		require.Equal(t, got, faults.Game(f).Answer(in.Dice()), id)
	}
}

func (r release) testStoredFiles(t *testing.T) {
	r.then(t, `$C check --save saved.txt wrong.py; $C table --out then.bin`)
	assert.Equal(t, "191\n", r.now(t, `$C solve -f saved.txt`), "a case file")
	assert.Contains(t, r.now(t, `echo 'print(191)' >wrong.py; $C check --json wrong.py`), `"earlier":1,`, "history")
	assert.Equal(t, "same\n", r.now(t, `$C table --out now.bin >/dev/null; cmp then.bin now.bin && echo same`), "a table")

	r.then(t, `$C sweep --impl bitmask --state solver --shard 1/1000`)
	assert.Contains(t, r.now(t, `$C sweep --merge --state solver`), "checked 9,765 of", "a solver's sweep")

	r.then(t, `$C sweep --state program --shard 1/1000000 wrong.py`)
	assert.Contains(t, r.now(t, `$C sweep --state program --shard 2/1000000 wrong.py; $C sweep --merge --state program`), "checked 19 of", "a program's sweep")
}

//go:build long && linux

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/safefile"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

var walkThrough = filepath.Join("docs", "library.md")

// referencePages are those whose blocks do not build on one another's files.
func referencePages(t *testing.T) map[string]string {
	t.Helper()
	pages := manual(t)
	delete(pages, walkThrough)
	return pages
}

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")

// blocks returns the fenced blocks of a page that are in one language.
func blocks(page, language string) []string {
	var found []string
	for _, match := range fencedBlock.FindAllStringSubmatch(page, -1) {
		if match[1] == language {
			found = append(found, match[2])
		}
	}
	return found
}

// Each page's sh blocks run in order in a fresh clone, except the lines that CI runs itself.
func TestLongTheManualsCommands(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "bash", "git", "g++", "python3", "zip")
	ci, err := os.ReadFile(filepath.Join(solvertest.Root(), ".ci", "run"))
	require.NoError(t, err)
	runElsewhere := func(command string) bool { return strings.Contains(string(ci), "\n  "+command+"\n") }
	// The pages take turns in one folder, since Go's build cache serves only the folder that filled it.
	dir := t.TempDir()
	for name, page := range referencePages(t) {
		t.Run(name, func(t *testing.T) {
			var script strings.Builder
			script.WriteString(`rm -rf yutdiff; git clone -q "$ROOT" yutdiff; cd yutdiff; git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m change` + "\n")
			for line := range strings.Lines(strings.Join(blocks(page, "sh"), "")) {
				if command, _, _ := strings.Cut(line, " # "); !runElsewhere(strings.TrimSpace(command)) {
					script.WriteString(line)
				}
			}
			cmd := exec.Command("bash", "-exo", "pipefail", "-c", script.String())
			// GOFLAGS bounds the fuzzing and shortens the benchmarks.
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "ROOT="+solvertest.Root(), "GOBIN="+dir, "GOFLAGS=-fuzztime=100x -benchtime=1x")
			out, err := cmd.CombinedOutput()
			require.NoError(t, err, "%s", out)
		})
	}
}

// aroundGoBlock makes a test file of a block that uses "solvers". Its solver looks the answer up, so a proof takes seconds.
const aroundGoBlock = `package user
import ("testing"; "github.com/yutdiff/yutdiff/bench"; "github.com/yutdiff/yutdiff/fuzz"; "github.com/yutdiff/yutdiff/harness"; "github.com/yutdiff/yutdiff/internal/game")
var _, _ = bench.Run, fuzz.Run
var table = game.True.Table(2)
var solvers = []harness.Solver{{Name: "s", Solve: func(dice []int) (int, error) { return int(table[game.InputOf(dice)]), nil }}}
`

func TestLongTheManualsGoBlocks(t *testing.T) {
	t.Parallel()
	for name, page := range referencePages(t) {
		for _, block := range blocks(page, "go") {
			t.Run(name, func(t *testing.T) {
				sh := newShell(t)
				require.NoError(t, os.WriteFile(filepath.Join(sh.dir, "a_test.go"), []byte(aroundGoBlock+block), 0o600))
				out := sh.exits(0, `go mod init github.com/yutdiff/yutdiff/user; go work init . "$ROOT"; go test -v -bench . -benchtime 1x`)
				for _, function := range regexp.MustCompile(`func (\w+)`).FindAllStringSubmatch(block, -1) {
					assert.Regexp(t, `(?m)^(--- PASS: `+function[1]+` |`+function[1]+`/.* ns/op)`, out)
				}
			})
		}
	}
}

// Each command that a page shows with its output is a subtest, named after its line. To refresh one:
//
//	go test -tags long ./cmd/compare -run 'Transcripts/README.md/^48$' -update
func TestLongTheManualsTranscripts(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "sh", "git", "python3", "g++", "parallel")
	for path, page := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			sh := newShell(t, "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			if path == walkThrough {
				sh.exits(0, `ln -s "$ROOT" yutdiff; mkdir mine`)
				sh.dir = filepath.Join(sh.dir, "mine")
			} else {
				sh.env = append(sh.env, "XDG_CACHE_HOME="+sh.dir)
				sh.exits(0, `cp -R "$ROOT/examples" .`)
			}
			sh.follow(path, stepsOf(t, page, path == walkThrough))
		})
	}
}

// A step is one thing that a page tells its reader to do.
type step struct {
	line    int
	command string
	output  string // that the page shows; a line of "..." stands for any lines
}

// stepsOf reads the console blocks of a page, in which "$ " begins a command. The walk-through
// also has sh blocks, and go blocks whose first line is a file's name, as a comment.
func stepsOf(t *testing.T, page string, isWalkThrough bool) (steps []step) {
	t.Helper()
	for _, at := range fencedBlock.FindAllStringSubmatchIndex(page, -1) {
		language, block, line := page[at[2]:at[3]], page[at[4]:at[5]], 1+strings.Count(page[:at[4]], "\n")
		switch {
		case language == "console":
			for _, shown := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
				command, output, _ := strings.Cut(shown, "\n")
				steps = append(steps, step{line, command, output})
				line += 1 + strings.Count(shown, "\n")
			}
		case language == "sh" && isWalkThrough:
			steps = append(steps, step{line: line, command: block})
		case language == "go" && isWalkThrough:
			firstLine, code, _ := strings.Cut(block, "\n")
			name, isFile := strings.CutPrefix(firstLine, "// ")
			require.True(t, isFile, "the Go block at line %d names no file, so nothing would compile it", line)
			steps = append(steps, step{line: line, command: "cat >" + name + " <<'END'\n" + code + "END"})
		}
	}
	return steps
}

// follow runs the steps that show an output as subtests. Each first runs the earlier steps that show none, which set it up.
func (sh shell) follow(path string, steps []step) {
	sh.t.Helper()
	var setUp []string
	catchUp := func(sh shell) {
		for len(setUp) > 0 {
			script := setUp[0]
			setUp = setUp[1:]
			sh.exits(0, script)
		}
	}
	for _, s := range steps {
		if s.output == "" {
			setUp = append(setUp, s.command)
			continue
		}
		sh.t.Run(strconv.Itoa(s.line), func(t *testing.T) {
			sh := shell{t, sh.dir, sh.env}
			catchUp(sh)
			got, _ := sh.run("set +e; " + s.command) // the manual shows failures too
			got = strings.TrimRight(progressNote.ReplaceAllString(got, ""), "\n")
			pattern := regexp.MustCompile(`\A` + ellipsis.ReplaceAllLiteralString(regexp.QuoteMeta(steady(s.output)), `(?s:.*)`) + `\z`)
			if *update && !pattern.MatchString(steady(got)) {
				replaceInPage(t, path, s.command+"\n"+s.output, s.command+"\n"+got)
				return
			}
			assert.Regexp(t, pattern, steady(got), s.command)
		})
	}
	sh.t.Run("rest", func(t *testing.T) { catchUp(shell{t, sh.dir, sh.env}) })
}

func replaceInPage(t *testing.T, path, old, now string) {
	t.Helper()
	path = filepath.Join(solvertest.Root(), path)
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, safefile.Write(path, bytes.Replace(page, []byte(old), []byte(now), 1)))
}

var (
	// progressNote matches what a sweep prints each minute, and so more often on a slower machine.
	progressNote = regexp.MustCompile(`(?m)^compare: [\d,]+ checked, .* left\n`)
	// These are the time of a Go test, and how far the fuzzer came.
	goMeasurement = regexp.MustCompile(`\([\d.]+s\)|[\d,]+ games$`)
	goSetting     = regexp.MustCompile(`\bC?GO\w+='[^']*' `)
	ellipsis      = regexp.MustCompile(`(?m)^\\\.\\\.\\\.$`)
)

// steady blanks out what differs from run to run, and from one machine to another.
func steady(transcript string) string {
	lines := strings.Split(untimed(transcript), "\n")
	for i, line := range lines {
		lines[i] = goSetting.ReplaceAllString(goMeasurement.ReplaceAllString(line, ""), "")
	}
	return strings.Join(lines, "\n")
}

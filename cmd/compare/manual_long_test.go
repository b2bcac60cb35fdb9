//go:build long && linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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
	solvertest.NeedTools(t, "bash", "git", "parallel", "g++", "python3", "zip")
	ci, err := os.ReadFile(filepath.Join(solvertest.Root(), ".ci", "run"))
	require.NoError(t, err)
	runElsewhere := func(command string) bool { return strings.Contains(string(ci), "{ "+command+"; }") }
	for name, page := range referencePages(t) {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			var script strings.Builder
			script.WriteString(`git clone -q "$ROOT" yutdiff; cd yutdiff; git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m change` + "\n")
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

func TestLongTheManualsTranscripts(t *testing.T) {
	for name, page := range referencePages(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			sh.env = append(sh.env, "XDG_CACHE_HOME="+sh.dir)
			require.NoError(t, os.CopyFS(filepath.Join(sh.dir, "examples"), os.DirFS(filepath.Join(solvertest.Root(), "examples"))))
			for _, block := range blocks(page, "console") {
				solvertest.NeedTools(t, "sh", "python3", "g++")
				sh.follow(block)
			}
		})
	}
}

// A go block whose first line is a file's name, as a comment, is that file.
func TestLongTheWalkThrough(t *testing.T) {
	solvertest.NeedTools(t, "sh", "git")
	sh := newShell(t, "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	sh.exits(0, `ln -s "$ROOT" yutdiff; mkdir mine`)
	sh.dir = filepath.Join(sh.dir, "mine")
	for _, match := range fencedBlock.FindAllStringSubmatch(manual(t)[walkThrough], -1) {
		language, block := match[1], match[2]
		firstLine, rest, _ := strings.Cut(block, "\n")
		name, isFile := strings.CutPrefix(firstLine, "// ")
		switch {
		case language == "go" && isFile:
			require.NoError(t, os.WriteFile(filepath.Join(sh.dir, name), []byte(rest), 0o600))
		case language == "sh":
			sh.exits(0, block)
		case language == "console":
			sh.follow(block)
		}
	}
}

var (
	// progressNote matches what a sweep prints each minute, and so more often on a slower machine.
	progressNote = regexp.MustCompile(`(?m)^compare: [\d,]+ checked, .* left\n`)
	// These are the time of a Go test, and how far the fuzzer came.
	goMeasurement = regexp.MustCompile(`\([\d.]+s\)|[\d,]+ games$`)
	ellipsis      = regexp.MustCompile(`(?m)^\\\.\\\.\\\.$`)
)

// follow runs a console block, in which "$ " begins a command and a line of "..." stands for any lines.
func (sh shell) follow(block string) {
	sh.t.Helper()
	steady := func(transcript string) string {
		lines := strings.Split(strings.TrimRight(untimed(transcript), "\n"), "\n")
		for i, line := range lines {
			lines[i] = goMeasurement.ReplaceAllString(line, "")
		}
		return strings.Join(lines, "\n")
	}
	for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		got, _ := sh.run("set +e; " + command) // the manual shows failures too
		pattern := ellipsis.ReplaceAllLiteralString(regexp.QuoteMeta(steady(want)), `(?s:.*)`)
		assert.Regexp(sh.t, `\A`+pattern+`\z`, steady(progressNote.ReplaceAllString(got, "")), command)
	}
}

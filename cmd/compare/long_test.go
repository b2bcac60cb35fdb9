//go:build long && linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// Each page's sh blocks run in order in a fresh clone, except the lines that CI runs itself.
func TestLongTheManualsCommands(t *testing.T) {
	solvertest.NeedTools(t, "bash", "git", "parallel", "g++", "python3", "zip")
	ci, err := os.ReadFile(filepath.Join(solvertest.Root(), ".ci", "run"))
	require.NoError(t, err)
	runElsewhere := func(command string) bool { return strings.Contains(string(ci), "{ "+command+"; }") }
	for name, page := range manual(t) {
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

func TestLongManyGamesStreamInConstantMemory(t *testing.T) {
	peak := func(games int) int64 {
		summary := filepath.Join(t.TempDir(), "summary")
		script := fmt.Sprintf("yes 1 2 3 4 | head -n %d | compare -q --impl bitmask,memo >%s; echo 133", games, summary)
		p, err := program.Build(t.Context(), build.Source{Command: []string{"sh", "-c", script}}, build.Options{TimeLimit: 10 * time.Minute})
		require.NoError(t, err)
		defer p.Close()
		cost, err := p.Measure(t.Context(), game.GamesOf([]game.Input{0, 0}))
		require.NoError(t, err)
		printed, err := os.ReadFile(summary)
		require.NoError(t, err)
		assert.Regexp(t, `^[\d,]+,000 games, no disagreement.\n$`, string(printed))
		return cost.Peak
	}
	assert.Less(t, peak(500_000), 2*peak(25_000))
}

// blocks returns the fenced blocks of a page that are in one language.
func blocks(page, language string) []string {
	var found []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// progressNote matches what a sweep prints each minute, and so more often on a slower machine.
var progressNote = regexp.MustCompile(`(?m)^compare: [\d,]+ checked, .* left\n`)

// In a console block, "$ " begins a command and a line of "..." stands for any lines.
func TestLongTheManualsTranscripts(t *testing.T) {
	for name, page := range manual(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			require.NoError(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(solvertest.Root(), "examples"))))
			for _, step := range strings.Split("\n"+strings.Join(blocks(page, "console"), ""), "\n$ ")[1:] {
				solvertest.NeedTools(t, "sh", "python3", "g++")
				command, want, _ := strings.Cut(step, "\n")
				cmd := exec.Command("sh", "-c", command)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_CACHE_HOME="+dir)
				got, _ := cmd.CombinedOutput() // the manual shows failures too
				got = progressNote.ReplaceAll(got, nil)
				pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.$`).ReplaceAllLiteralString(regexp.QuoteMeta(untimed(strings.TrimRight(want, "\n"))), `(?s:.*)`)
				assert.Regexp(t, `\A`+pattern+`\z`, untimed(strings.TrimRight(string(got), "\n")), command)
			}
		})
	}
}

func TestLongScripts(t *testing.T) { runScripts(t, filepath.Join("testdata", "long")) }

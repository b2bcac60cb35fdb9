package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/report"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// manual returns the pages by their path from the root.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(solvertest.Root(), "docs", "*.md"))
	require.NoError(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(solvertest.Root(), "README.md")) {
		page, err := os.ReadFile(path)
		require.NoError(t, err)
		name, err := filepath.Rel(solvertest.Root(), path)
		require.NoError(t, err)
		pages[name] = string(page)
	}
	return pages
}

// blocks returns the fenced blocks of a page that are in one language.
func blocks(page, language string) []string {
	var found []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// In a console block, "$ " begins a command and a line of "..." stands for any lines.
func TestTheManualsTranscripts(t *testing.T) {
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
				pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.$`).ReplaceAllLiteralString(regexp.QuoteMeta(untimed(strings.TrimRight(want, "\n"))), `(?s:.*)`)
				assert.Regexp(t, `\A`+pattern+`\z`, untimed(strings.TrimRight(string(got), "\n")), command)
			}
		})
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for name, page := range manual(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`).FindAllStringSubmatch(page, -1) {
			_, err := os.Stat(filepath.Join(solvertest.Root(), filepath.Dir(name), link[1]))
			assert.NoError(t, err, name)
		}
	}
}

func TestEveryCommandHasExamplesAndEveryFlagIsInTheManual(t *testing.T) {
	reference := manual(t)[filepath.Join("docs", "commands.md")]
	root := (&app{out: report.NewPrinter(nil)}).rootCommand()
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		assert.Contains(t, cmd.Example, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			assert.True(t, regexp.MustCompile("--"+f.Name+"[` ]").MatchString(reference), "docs/commands.md lacks --%s", f.Name)
		})
	}
}

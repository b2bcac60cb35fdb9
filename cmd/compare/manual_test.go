package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report"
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

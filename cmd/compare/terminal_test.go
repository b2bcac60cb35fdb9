//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// onTerminal returns all that the command sends to a terminal.
func onTerminal(t *testing.T, setting string, args ...string) string {
	t.Helper()
	cmd := exec.Command("compare", args...)
	cmd.Env = slices.Concat(os.Environ(), []string{"TERM=xterm", "NO_COLOR=", "LC_ALL=", "LC_MESSAGES=", setting})
	terminal, err := pty.Start(cmd)
	require.NoError(t, err)
	defer terminal.Close()
	shown, _ := io.ReadAll(terminal) // on Linux, a terminal ends with EIO and not EOF
	require.NoError(t, cmd.Wait(), "%s", shown)
	return string(shown)
}

func TestATerminalGetsColourAndProgressUnlessItDeclines(t *testing.T) {
	colourCode := regexp.MustCompile(`\x1b\[[\d;]+m`)
	progressBar := regexp.MustCompile(`\r[^\n]* left[^\n]*%`)
	for _, c := range []struct {
		setting          string
		colour, progress bool
	}{
		{"TERM=xterm", true, true},
		{"NO_COLOR=1", false, true},
		{"TERM=dumb", false, false},
	} {
		t.Run(c.setting, func(t *testing.T) {
			shown := onTerminal(t, c.setting, "sweep", "--impl", "bitmask", "--shard", "1/1000")
			assert.Contains(t, shown, "checked 9,765 of 9,765 inputs, 0 differ")
			assert.Equal(t, c.colour, colourCode.MatchString(shown), "colour in %q", shown)
			assert.Equal(t, c.progress, progressBar.MatchString(shown), "progress in %q", shown)
		})
	}
}

func TestATerminalGetsTheLanguageOfTheLocale(t *testing.T) {
	assert.Contains(t, onTerminal(t, "LANG=ko_KR.UTF-8", "1"), "일치")
	assert.Contains(t, onTerminal(t, "LANG=ko_KR.UTF-8", "--lang", "en", "1"), "AGREE")
	assert.Contains(t, onTerminal(t, "LANG=fr_FR.UTF-8", "1"), "AGREE")
}

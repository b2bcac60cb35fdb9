//go:build long && linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/internal/game"
)

func TestLongManyGamesStreamInConstantMemory(t *testing.T) {
	t.Parallel()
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

func TestLongScripts(t *testing.T) { runScripts(t, filepath.Join("testdata", "long")) }

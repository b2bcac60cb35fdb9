//go:build linux

package check

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
)

// Every release has kept the history of this source in this file.
func TestAStoredHistoryIsFoundAndRead(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	require.NoError(t, os.Mkdir(filepath.Join(cache, "yutdiff"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(cache, "yutdiff", "aa6e90f53cfed108.txt"), []byte("5 5 1 1 1 1 1 4 4 3 -> 191\n"), 0o600))
	past, err := historyOf(t.Context(), build.Source{File: "/study/wrong.py"})
	require.NoError(t, err)
	assert.Equal(t, [][]int{{5, 5, 1, 1, 1, 1, 1, 4, 4, 3}}, past.latest)
}

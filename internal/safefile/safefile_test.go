package safefile_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/safefile"
)

func TestWriteFollowsALinkAndLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	require.NoError(t, safefile.Write(file, []byte("old")))
	require.NoError(t, os.Symlink(file, link))
	require.NoError(t, safefile.Write(link, []byte("new")))

	saved, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, "new", string(saved))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2)
}

func TestWritableNamesTheMistake(t *testing.T) {
	dir := t.TempDir()
	require.ErrorContains(t, safefile.Writable(dir), "it is a folder")
	require.ErrorContains(t, safefile.Write(filepath.Join(dir, "no", "file"), nil), "there is no folder")
}

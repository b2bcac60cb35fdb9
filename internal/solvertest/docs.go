package solvertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// RequireInDocs fails unless a page of the manual holds text that was just measured.
func RequireInDocs(t testing.TB, page, measured string) {
	t.Helper()
	manual, err := os.ReadFile(filepath.Join(Root(), "docs", page))
	require.NoError(t, err)
	if !strings.Contains(string(manual), measured) {
		t.Errorf("docs/%s should hold:\n%s", page, measured)
	}
}

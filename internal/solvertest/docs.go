package solvertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// RequireInDocs fails unless the manual's page of measurements holds text that was just measured.
func RequireInDocs(t testing.TB, measured string) {
	t.Helper()
	manual, err := os.ReadFile(filepath.Join(Root(), "docs", "measurements.md"))
	require.NoError(t, err)
	if !strings.Contains(string(manual), measured) {
		t.Errorf("docs/measurements.md should hold:\n%s", measured)
	}
}

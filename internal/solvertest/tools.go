package solvertest

import (
	"os"
	"os/exec"
	"testing"
)

// NeedTools skips a test if a program that it needs is not installed. With
// YUTDIFF_NO_SKIP set, as it is in CI, the test fails instead.
func NeedTools(t testing.TB, names ...string) {
	t.Helper()
	for _, name := range names {
		if _, err := exec.LookPath(name); err == nil {
			continue
		}
		if os.Getenv("YUTDIFF_NO_SKIP") != "" {
			t.Fatalf("%s is not installed, and no test may be skipped", name)
		}
		t.Skipf("%s is not installed", name)
	}
}

package solvertest

import (
	"runtime/debug"
	"slices"
	"testing"
)

// SkipUnderRace skips a test of heavy arithmetic, which the race detector makes ten times
// slower. Use it only where a lighter test runs the same goroutines.
func SkipUnderRace(t testing.TB) {
	t.Helper()
	info, known := debug.ReadBuildInfo()
	if known && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("too slow under the race detector")
	}
}

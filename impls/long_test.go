//go:build long

package impls_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls"
)

// tooSlowToProve would take from half an hour to half a day each. docs/fuzzing.md says how they are checked.
var tooSlowToProve = []string{"javatable", "pythoninfo", "reference"}

func TestLongTheSolversAreProven(t *testing.T) {
	for _, s := range impls.All() {
		if !slices.Contains(tooSlowToProve, s.Name) {
			sweep := harness.Sweep{Solver: s, Jobs: runtime.GOMAXPROCS(0)}
			sweep.Test(t)
		}
	}
}

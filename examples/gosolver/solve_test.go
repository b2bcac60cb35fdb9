package gosolver

import (
	"testing"

	"github.com/yutdiff/yutdiff/harness"
)

func TestSolve(t *testing.T) {
	if err := harness.TestSolver(solve); err != nil {
		t.Fatal(err)
	}
}

//go:build prove

package gosolver

import (
	"testing"

	"github.com/yutdiff/yutdiff/harness"
)

// This takes a minute or two, so it runs only with go test -tags prove.
func TestEveryInput(t *testing.T) { harness.TestEveryInput(t, solver) }

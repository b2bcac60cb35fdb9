//go:build long && figures

package check_test

import (
	"fmt"
	"testing"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestFigureSlipsExplained(t *testing.T) {
	row := fmt.Sprintf("| written for the purpose, each with a slip | %d | %d | 0 | 0 |", len(slips), explainedOf(t, slips))
	solvertest.RequireInDocs(t, row)
}

//go:build long && figures && unix

package diagnose_test

import (
	"testing"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestFigureSingleEditsExplained(t *testing.T) {
	solvertest.RequireInDocs(t, grade(t, "one fault of the catalogue", singleEdits(100), 0.98))
}

func TestFigureSeveralEditsExplained(t *testing.T) {
	solvertest.RequireInDocs(t, grade(t, "two to four faults of the catalogue", severalEdits(60), 0.85))
}

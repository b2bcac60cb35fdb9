package view_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestAMarkSaysWhatTheFaultDoesToTheMove(t *testing.T) {
	for id, want := range map[string][]string{
		"stuck-on-38":          {"refused", ""},
		"no-collisions":        {"", "illegal"},
		"no-shortcut-10":       {"misplaced", "illegal"},
		"score-inner-27-as-17": {"misscored", ""},
		"score-inner-27-as-47": {"", "misscored"},
	} {
		plays := view.Evidence(faults.Expose(solvertest.Faults(t, id)[0]).Evidence)
		assert.Equal(t, want, []string{plays[0].Mark.String(), plays[1].Mark.String()}, id)
	}
}

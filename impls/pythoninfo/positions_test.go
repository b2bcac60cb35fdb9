package pythoninfo

import (
	"testing"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestSearchFromEveryPosition(t *testing.T) {
	numbering := solvertest.RimNumbering(map[string]int{
		"inner 13": 22, "inner 16": 23, "inner 19": 24, "inner 25": 25,
		"inner 22": 26, "inner 24": 27,
		"inner 28": 28, "inner 27": 29, "inner 26": 30, "inner 30": 31, "inner 35": 32,
	})
	solvertest.FromEveryPosition(t, numbering, func(pieces [4]int, dice []int) int {
		s := search{dice: dice}
		copy(s.now[1:], pieces[:])
		s.backtrack(0, 0)
		return s.answer
	})
}

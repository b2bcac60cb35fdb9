package engine_test

import "github.com/yutdiff/yutdiff/impls/memo"

func right(dice []int) int {
	answer, _ := memo.Solve(dice)
	return answer
}

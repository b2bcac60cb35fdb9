package harness_test

import (
	"errors"
	"fmt"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/impls/memo"
)

func ExampleTestSolver() {
	right := func(dice []int) int {
		answer, _ := memo.Solve(dice)
		return answer
	}
	fmt.Println(harness.TestSolver(right))

	forgetsTheLastDie := func(dice []int) int { return right(dice[:9]) }
	var failure *harness.Failure
	if errors.As(harness.TestSolver(forgetsTheLastDie), &failure) {
		fmt.Println(failure.Result)
		fmt.Println(failure.Faults)
	}
	// Output:
	// <nil>
	// solve([1 1 1 1 1 1 1 1 1 1]) answered 103, want 133
	// [last-die-ignored]
}

func ExampleCheck() {
	rimOnly := harness.Solver{Name: "rimOnly", MinDice: 1, Solve: func(dice []int) (int, error) {
		square, score := 0, 0
		for _, die := range dice {
			square += 2 * die
			score += square
		}
		return score, nil
	}, Replay: func(dice []int) string { return fmt.Sprint("go run . ", dice) }}

	fmt.Println(harness.Check([]int{2, 3, 4, 1, 2}, append(impls.All(), rimOnly)...))
	// Output:
	// rimOnly([5 1]) answered 22, want 23
	// shrunk from [2 3 4 1 2]
	// to reproduce: go run . [5 1]
}

func ExampleCrossCheck() {
	results, err := harness.CrossCheck([]int{3, 1, 3, 4, 3, 5, 1, 3, 1, 1, 1, 3, 5}, impls.All()[:4]...)
	if err != nil {
		fmt.Println(err)
	}
	for _, r := range results {
		fmt.Println(r.Solver, r.Outcome, r.Answer)
	}
	// Output:
	// javatable skipped 0
	// pythoninfo skipped 0
	// bitmask right 296
	// memo right 296
}

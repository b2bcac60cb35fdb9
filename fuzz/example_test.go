package fuzz_test

import (
	"fmt"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/impls/bitmask"
)

func ExampleDice() {
	oneMoreDieNeverLowersTheAnswer := func(dice []int) bool {
		before, _ := bitmask.Solve(dice[:len(dice)-1])
		after, _ := bitmask.Solve(dice)
		return after >= before
	}
	property := prop.ForAll(oneMoreDieNeverLowersTheAnswer, fuzz.Dice(2, 10))
	result := property.Check(gopter.DefaultTestParametersWithSeed(1))
	fmt.Println(result.Status, "on", result.Succeeded, "games")
	// Output: PASSED on 100 games
}

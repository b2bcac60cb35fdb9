package engine_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/engine"
)

func TestALimitThatIsNotSetIsTenDice(t *testing.T) {
	for limits, want := range map[[2]int][2]int{
		{0, 0}:   {10, 10},
		{10, 0}:  {10, 10},
		{0, 10}:  {10, 10},
		{1, 0}:   {1, 10},
		{0, 16}:  {10, 16},
		{0, 9}:   {1, 9},
		{11, 0}:  {11, math.MaxInt},
		{20, 22}: {20, 22},
	} {
		declared := engine.Solver{MinDice: limits[0], MaxDice: limits[1]}.Declared()
		assert.Equal(t, want, [2]int{declared.Shortest, declared.Longest}, "MinDice and MaxDice %v", limits)
	}
}

//go:build long

package game_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

// The table uses no bound, and another test holds it to an independent digest.
func TestLongTheArbiterIsRightOnEveryInput(t *testing.T) {
	jobs := runtime.GOMAXPROCS(0)
	table := game.True.Table(jobs)
	checked := parallel.While(game.NumInputs, jobs, func(i int) bool {
		dice := game.Input(i).Dice()
		answer := game.True.Answer(dice)
		return answer == int(table[i]) || assert.Equal(t, int(table[i]), answer, "%v", dice)
	})
	assert.Equal(t, game.NumInputs, checked)
}

package parallel_test

import (
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/parallel"
)

func TestWhileFinishesExactlyAPrefix(t *testing.T) {
	for _, jobs := range []int{1, 2, 16} {
		calls := make([]atomic.Int32, 1000)
		started := parallel.While(len(calls), jobs, func(i int) bool {
			calls[i].Add(1)
			return i < 100
		})
		assert.Greater(t, started, 100)
		assert.LessOrEqual(t, started, 100+jobs)
		for i := range calls {
			assert.Equal(t, i < started, calls[i].Load() == 1, "task %d of %d", i, started)
		}
	}
}

func TestMapKeepsOrder(t *testing.T) {
	assert.Equal(t, []string{"3", "1", "2"}, parallel.Map([]int{3, 1, 2}, 8, strconv.Itoa))
	assert.Empty(t, parallel.Map(nil, 8, strconv.Itoa))
}

package corpus_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/cases/corpus"
)

func TestAnyBytesAreAGameWithinTheLimits(t *testing.T) {
	assert.Equal(t, []int{5, 1, 1}, corpus.DecodeDice([]byte{4, 255}, 3, 4))
	assert.Equal(t, []int{1, 2}, corpus.DecodeDice([]byte{0, 1, 2}, 1, 2))
	assert.Equal(t, []int{1, 5, 3}, corpus.DecodeDice(corpus.EncodeDice([]int{1, 5, 3}), 1, 9))
}

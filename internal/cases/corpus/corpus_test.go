package corpus_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/cases/corpus"
)

func TestAFileGivesBackTheGamesThatItNames(t *testing.T) {
	games := [][]int{{3}, {5, 5}, {5, 5}, {5, 5}, {1, 2}}
	file := string(corpus.File(games))
	assert.Equal(t, "go test fuzz v1\n[]byte(\"yutdiff games: 3/55x3/12\")\n", file)
	read, err := corpus.Games("anywhere", file, nil)
	require.NoError(t, err)
	assert.Equal(t, games, read)
}

func TestAFileThatSpellsOutEachGameStillReads(t *testing.T) {
	assert.Equal(t, [][]int{{5, 5}, {5, 5}, {1}}, corpus.NamedGames([]byte("yutdiff games: 55/55/1")))
}

func TestBytesThatOnlyResembleNamedGamesNameNone(t *testing.T) {
	for _, list := range []string{"", "16", "1//2", "1x", "1x0", "x2", "1x1000001"} {
		assert.Nil(t, corpus.NamedGames([]byte("yutdiff games: "+list)), list)
	}
}

func TestAnyBytesAreAGameWithinTheLimits(t *testing.T) {
	assert.Equal(t, []int{5, 1, 1}, corpus.DecodeDice([]byte{4, 255}, 3, 4))
	assert.Equal(t, []int{1, 2}, corpus.DecodeDice([]byte{0, 1, 2}, 1, 2))
	assert.Equal(t, []int{1, 5, 3}, corpus.DecodeDice(corpus.EncodeDice([]int{1, 5, 3}), 1, 9))
}

package cases_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/cases/corpus"
)

func TestACorpusFileGivesBackTheGamesThatItNames(t *testing.T) {
	games := [][]int{{3}, {5, 5}, {5, 5}, {5, 5}, {1, 2}}
	file := string(cases.CorpusFile(games))
	assert.Equal(t, "go test fuzz v1\n[]byte(\"yutdiff games: 3/55x3/12\")\n", file)
	data, err := corpus.Bytes(file)
	require.NoError(t, err)
	assert.Equal(t, games, cases.NamedIn(data))
}

func TestACorpusFileThatSpellsOutEachGameStillReads(t *testing.T) {
	assert.Equal(t, [][]int{{5, 5}, {5, 5}, {1}}, cases.NamedIn([]byte("yutdiff games: 55/55/1")))
}

func TestBytesThatOnlyResembleNamedGamesNameNone(t *testing.T) {
	for _, list := range []string{"", "16", "1//2", "1x", "1x0", "x2", "1x1000001"} {
		assert.Nil(t, cases.NamedIn([]byte("yutdiff games: "+list)), list)
	}
}

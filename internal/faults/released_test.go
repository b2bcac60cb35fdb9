package faults_test

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// Each line of the file is an id that was released, its family, an input that shows
// the fault if any does, and the fault's answer to that. Never regenerate it.
func TestAReleasedIDKeepsItsMeaning(t *testing.T) {
	file, err := os.Open("testdata/released.txt.gz")
	require.NoError(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	require.NoError(t, err)
	released := 0
	for lines := bufio.NewScanner(unzipped); lines.Scan(); released++ {
		var (
			id     string
			family faults.Family
			in     game.Input
			got    int
		)
		_, err := fmt.Sscan(lines.Text(), &id, &family, &in, &got)
		require.NoError(t, err)
		f := solvertest.Faults(t, id)[0]
		require.Equal(t, family, f.Family, id)
		require.Equal(t, got, faults.Game(f).Answer(in.Dice()), id)
	}
	require.Equal(t, 10_694, released)
}

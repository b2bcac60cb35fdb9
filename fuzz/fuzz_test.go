package fuzz

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// decode makes n dice of any bytes. A byte a die lets the engine change one
// die at a time; a single number for the whole game would not.
func decode(data []byte, n int) []int {
	dice := slices.Repeat([]int{1}, n)
	for i, b := range data[:min(len(data), n)] {
		dice[i] += int(b % game.MaxDie)
	}
	return dice
}

func encode(dice []int) []byte {
	data := make([]byte, len(dice))
	for i, die := range dice {
		data[i] = byte(die - 1)
	}
	return data
}

// plantVariable names a fault to add to FuzzAgree's solvers, to show that it can fail.
const plantVariable = "YUTDIFF_PLANT"

func FuzzAgree(f *testing.F) {
	for _, c := range suite.Cases()[:suite.NamedTier] {
		f.Add(encode(c.Dice))
	}
	solvers := impls.All()
	if id := os.Getenv(plantVariable); id != "" {
		solvers = append(solvers, solvertest.Planted(f, id))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		require.NoError(t, harness.Check(decode(data, game.InputDice), solvers...))
	})
}

func FuzzLongGames(f *testing.F) {
	const shortest, longest = 13, 90 // past the ports, and past the longest play
	for _, c := range solvertest.GroundTruth(f) {
		if len(c.Dice) >= shortest {
			f.Add(encode(c.Dice))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// No shrinking here: it could outlast the ten seconds that the engine allows.
		dice := decode(data, min(max(len(data), shortest), longest))
		require.NoError(t, agreement(impls.All()...)(dice), "to reproduce: compare %s", cases.Format(dice))
	})
}

func FuzzParse(f *testing.F) {
	for _, input := range []string{
		"1 2 3 4 1 2 3 4 1 2 -> 190\n", "[1, 2, 3],\r\n", "\"1\";\"2\"", "1234123412", "１　２", "예제 입력 1\n5 5 # note\n",
		"1\n2\n3\n", "\xff\xfe1\x00 \x002\x00", "\xbf\xb9\xc1\xa6\n1 2", "1 23 4", "1,,2", "\x1b[2J",
	} {
		f.Add([]byte(input))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		harmless := func(message string) { require.NotRegexp(t, `[\x00-\x1f\x7f]`, message) }
		all, err := cases.NewReader(bytes.NewReader(input), "f", harmless).All()
		if err != nil {
			require.Regexp(t, `^f(:\d+)?: `, err.Error())
			harmless(err.Error())
			return
		}
		require.NotEmpty(t, all)
		for _, c := range all {
			require.NoError(t, game.CheckDice(c.Dice))
			require.LessOrEqual(t, len(c.Dice), cases.MaxDice)
			again, err := cases.ParseLine(c.String())
			require.NoError(t, err)
			again.Where = c.Where
			require.Equal(t, c, again)
		}
	})
}

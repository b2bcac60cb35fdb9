package fuzz_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/fuzz"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/game"
)

func FuzzAgree(f *testing.F) { fuzz.Run(f, chosenSolvers(f)...) }

func FuzzLongGames(f *testing.F) {
	solvers := taking(f, corpus.ShortestLongGame)
	for i := range solvers {
		solvers[i].MinDice = corpus.ShortestLongGame
	}
	fuzz.Run(f, solvers...)
}

func FuzzParse(f *testing.F) {
	for _, input := range []string{
		"1 2 3 4 1 2 3 4 1 2 -> 190\n", "[1, 2, 3],\r\n", "\"1\";\"2\"", "1234123412", "１　２", "예제 입력 1\n5 5 # note\n",
		"1\n2\n3\n", "\xff\xfe1\x00 \x002\x00", "\xbf\xb9\xc1\xa6\n1 2", "1 23 4", "1,,2", "\x1b[2J",
		"no,d2,d1,answer,memo\n1,1,5,23,\"a,b\"\n", "#\td1\td2\n1\t5\t1\t\n", "\t1;2;\n3;;", "go test fuzz v1\n[]byte(\"0123456789\")\n",
	} {
		f.Add([]byte(input))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		harmless := func(message string) { require.NotRegexp(t, `[\x00-\x1f\x7f]`, message) }
		all, err := cases.NewReader(bytes.NewReader(input), "f", harmless).All(t.Context())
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

package cases_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

func read(input string) (games string, notes []string, err error) {
	all, err := cases.NewReader(iotest.HalfReader(strings.NewReader(input)), "f", func(note string) { notes = append(notes, note) }).All()
	return strings.Join(parallel.Map(all, 1, cases.Case.String), "|"), notes, err
}

func utf16LE(s string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestDiceAsPeopleWriteThem(t *testing.T) {
	for _, input := range []string{
		"1 2 3\n4 5 -> 20\n",
		"1\t2\t3\r\n4\t5\t->\t20",
		"1,2,3,\r4;5;->;20;\r",
		"[1, 2, 3],\n(4, 5) → 20",
		"\"1\",\"2\",\"3\"\n,,,\n\"4 5 -> 20\"\n",
		"123\n45->20",
		"１　２　３\n4\u00a05\u200b -> ２０",
		"1\xa1\xa12 \xa3\xb3\n4 5 -> 20", // full-width forms in CP949
		"\ufeff# mine\n\n 1 2 3  # first\n\n4 5 -> 20\n\n",
		utf16LE("\ufeff1 2 3\r\n4 5 -> 20\r\n"),
		utf16LE("1 2 3\n4 5 -> 20"),
		"\xfe\xff\x00" + strings.TrimSuffix(utf16LE("1 2 3\n4 5 -> 20"), "\x00"),
	} {
		games, notes, err := read(input)
		require.NoError(t, err, "%q", input)
		assert.Equal(t, "1 2 3|4 5 -> 20", games, "%q", input)
		assert.Empty(t, notes, "%q", input)
	}
}

func TestHeadingsAreSkippedWithANote(t *testing.T) {
	for heading, shown := range map[string]string{
		"예제 입력 1": "", "d1,d2,d3,d4,d5,d6,d7,d8,d9,d10": "", "Die 1;Die 2;Die 3": "", "17825 주사위 윷놀이": "", "dice -> answer": "",
		"\xbf\xb9\xc1\xa6 1": "예제 1",
	} {
		games, notes, err := read(heading + "\n1 2\n")
		require.NoError(t, err, heading)
		assert.Equal(t, "1 2", games)
		if shown == "" {
			shown = heading
		}
		assert.Equal(t, []string{`f:1: skipped the heading "` + shown + `"`}, notes)
	}
}

func TestAColumnOfDiceIsOneGame(t *testing.T) {
	games, notes, err := read("1\n2\n\n3\n")
	require.NoError(t, err)
	assert.Equal(t, "1 2 3", games)
	assert.Equal(t, []string{"f: read 3 lines of one die each as one game"}, notes)

	for input, want := range map[string]string{"1\n2\n3 4": "1|2|3 4", "1 -> 2\n2 -> 4": "1 -> 2|2 -> 4", "5": "5"} {
		games, notes, err = read(input)
		require.NoError(t, err)
		assert.Equal(t, want, games)
		assert.Empty(t, notes)
	}
}

func TestBadInputNamesItsPlaceAndCause(t *testing.T) {
	for input, want := range map[string]string{
		"1 0":                         `f:1: "0" is not a die: dice are whole numbers from 1 to 5`,
		"1 2\r\n\r\n6":                `f:3: "6" is not a die`,
		"-1 2":                        `"-1" is not a die`,
		"1.5":                         `"1.5" is not a die`,
		"1 23 4":                      `"23" is not a die`,
		"1 two 3\n1 2":                `f:1: "two" is not a die`,
		"x 1 2 3\n1 2":                `f:1: "x" is not a die`,
		"1234l23412\n1 2":             `f:1: "1234l23412" is not a die`,
		"input: 1234123412\n1 2":      `f:1: "input:" is not a die`,
		"1 2\ntotal":                  `f:2: "total" is not a die`,
		"1 \x1b[2J":                   `"\x1b[2J" is not a die`,
		"[1,2],[3,4]":                 `"2]" is not a die`,
		"#N/A,2,3\n1 2":               `f:1: "#N/A" is not a die`,
		"1,#DIV/0!,3":                 `"#DIV/0!" is not a die`,
		"1,###,3":                     `"###" is not a die`,
		"1,,2":                        "die 2 is an empty cell",
		`"1 2`:                        "a quote is not closed",
		"1 2 ->":                      `"" is not an answer`,
		"1 2 -> -6":                   `"-6" is not an answer`,
		"1 2\n-> 5":                   "f:2: the game has no dice",
		"1 2\n[]":                     "f:2: the game has no dice",
		"":                            "f: no dice",
		"# only\nwords\n":             "f: no dice",
		strings.Repeat("1 ", 1001):    "f:1: more than 1,000 dice",
		strings.Repeat("1\n", 1001):   "f:1001: more than 1,000 dice",
		strings.Repeat("1", 1<<20):    "f:1: the line is longer than 64 KiB",
		strings.Repeat("prose\n", 50): `f:11: "prose" is not a die`,
	} {
		_, _, err := read(input)
		assert.ErrorContains(t, err, want)
	}
}

func TestFillDoesNotWaitForMoreInput(t *testing.T) {
	typed := io.MultiReader(strings.NewReader("1 2\r\n3 4\r\n"), iotest.ErrReader(io.ErrNoProgress))
	batch, err := cases.NewReader(typed, "f", nil).Fill(make([]cases.Case, 0, 100))
	require.NoError(t, err)
	assert.Len(t, batch, 2)
}

func TestSaveKeepsEveryByteAndAddsNoDuplicate(t *testing.T) {
	for before, after := range map[string]string{
		"":                        "5 5 -> 40\n",
		"title\n# mine\n[1, 2]":   "title\n# mine\n[1, 2]\n5 5 -> 40\n",
		"55\n":                    "55\n",
		utf16LE("\ufeff1 2 \r\n"): utf16LE("\ufeff1 2 \r\n5 5 -> 40\r\n"),
	} {
		path := filepath.Join(t.TempDir(), "cases.txt")
		require.NoError(t, os.WriteFile(path, []byte(before), 0o600))
		for _, wantAdded := range []bool{before != after, false} {
			added, err := cases.Save(path, cases.Answered([]int{5, 5}, 40))
			require.NoError(t, err)
			assert.Equal(t, wantAdded, added == 1)
		}
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, after, string(saved))
	}
}

func TestSaveRefusesAFileThatItWouldSpoil(t *testing.T) {
	for before, want := range map[string]string{"1\n2\n": "would change how the rest is read", "1 2\nint main": "is not a die"} {
		path := filepath.Join(t.TempDir(), "cases.txt")
		require.NoError(t, os.WriteFile(path, []byte(before), 0o600))
		_, err := cases.Save(path, cases.Answered([]int{5, 5}, 40))
		require.ErrorContains(t, err, want)
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before, string(saved))
	}
}

func TestSimultaneousSavesLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cases.txt")
	parallel.Each(20, 20, func(i int) {
		_, err := cases.Save(path, cases.Case{Dice: game.Input(i).Dice()})
		assert.NoError(t, err)
	})
	saved, err := cases.Saved(path)
	require.NoError(t, err)
	assert.Len(t, slices.Compact(parallel.Map(saved, 1, cases.Case.String)), 20)
}

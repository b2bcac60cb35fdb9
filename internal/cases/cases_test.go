package cases_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/cases"
)

func read(input string) (games string, notes []string, err error) {
	all, err := cases.NewReader(iotest.HalfReader(strings.NewReader(input)), "f", func(note string) { notes = append(notes, note) }).All(context.Background())
	var lines []string
	for _, c := range all {
		lines = append(lines, c.String())
	}
	return strings.Join(lines, "|"), notes, err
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

const (
	tenColumns = "d1,d2,d3,d4,d5,d6,d7,d8,d9,d10"
	sampleRow  = "1,2,3,4,1,2,3,4,1,2"
	sample     = "1 2 3 4 1 2 3 4 1 2"
)

func TestAHeaderDecidesWhichColumnsAreDice(t *testing.T) {
	for input, want := range map[string]struct{ games, note string }{
		"no," + tenColumns + "\n1," + sampleRow + "\n27," + sampleRow:             {sample + "|" + sample, `skipped column 1, "no", as row numbers`},
		"#," + tenColumns + "\n1," + sampleRow:                                    {sample, "as row numbers"},
		"," + tenColumns + "\n0," + sampleRow:                                     {sample, "as row numbers"},
		"My games\n" + tenColumns + ",Answer,\n" + sampleRow + ",190,\n5 5 -> 40": {sample + " -> 190|5 5 -> 40", "skipped the heading"},
		"정답;주사위1;주사위2;메모\n23;5;1;쉬움":                                              {"5 1 -> 23", `"메모", which is neither`},
		"name,dice,expected\nfirst sample,\"5,1\",23":                             {"5 1 -> 23", `"name"`},
		"id\tx1\tx2\n3\t5\t1":                                                     {"5 1", "as row numbers"},
		"a,b,c,d,e,f,g,h,i,j\n" + sampleRow:                                       {sample, "skipped the heading"},
		"answer,d10,d2,d1\n39,3,1,5":                                              {"5 1 3 -> 39", "skipped the heading"},
		"no d1 d2\n1 5 1\n2 4 4":                                                  {"5 1|4 4", "as row numbers"},
		",0,1,2,3,4,5,6,7,8,9\n0," + sampleRow + "\n1," + sampleRow:               {sample + "|" + sample, "as row numbers"},
		"0,1,2,3,4,5,6,7,8,9\n" + sampleRow:                                       {sample, "skipped the heading"},
		",0,1,2,3,4,5,6,7,8,9,answer\n3," + sampleRow + ",190":                    {sample + " -> 190", "as row numbers"},
		"dice,\"expected\nanswer\"\r\n51,23\r\n":                                  {"5 1 -> 23", "skipped the heading"},
		"\"dice\n\";\"best\r\nscore\"\r\n51;23\r\n":                               {"5 1 -> 23", "skipped the heading"},
		"Dice, from Monday\n" + sampleRow:                                         {sample, "skipped the heading"},
	} {
		games, notes, err := read(input)
		require.NoError(t, err, input)
		assert.Equal(t, want.games, games, input)
		assert.Contains(t, strings.Join(notes, "\n"), want.note, input)
	}
}

func TestWhatASpreadsheetLeavesInDoubtIsRefused(t *testing.T) {
	for input, want := range map[string]string{
		"1\t2\t3\n5\t\t4":                       "f:2: die 2 is an empty cell",
		"1\t2\t3\n\t5\t4":                       "f:2: die 1 is an empty cell",
		"\t5\t4\n1\t2\t3":                       "f:1: die 1 is an empty cell",
		"1,2,3\n5,4,":                           "f:2: die 3 is an empty cell",
		"1,2,3,\n5,4,,":                         "f:2: die 3 is an empty cell",
		"5;4;\n1;2;3":                           "on line 1, die 3 is an empty cell",
		"d1,d2,d3\n1,2,":                        `f:2: column 3, "d3", is an empty cell`,
		"d1,d2,d3\n1,2":                         `f:2: column 3, "d3", is an empty cell`,
		"d1,d2,answer\n1,2,":                    `column 3, "answer", is an empty cell`,
		"d1,d2\n1,2,3":                          "the row has 3 cells, but the header names 2 columns",
		"d1,d2,last\n1,2,3":                     "does not say which of its 3 columns are dice",
		"d1,d2\n1,23":                           `"23" is not a die`,
		"1," + sampleRow + "\n2," + sampleRow:   "f:2: the first column may be row numbers or dice",
		"z,a,b,c,d,e,f,g,h,j,k\n3," + sampleRow: "does not say which of its 11 columns are dice",
		"d1,d2,answer,expected\n5,1,23,23":      "names 2 answer columns",
	} {
		_, _, err := read(input)
		assert.ErrorContains(t, err, want, "%q", input)
	}
	_, err := cases.NewReader(strings.NewReader("5;4;\n1;2;3"), "f", nil).Next()
	assert.Error(t, err, "the first row was answered before the second was seen")
}

func TestTrailingSeparatorsAndMixedLengthsStillRead(t *testing.T) {
	for _, input := range []string{"1,2,3,\n4,5,\n", "# 5,5,5\n# d1,d2\n1,2,3\n4,5", "1\t2\t3\t\n4\t5\t", "\t1 2 3\n4 5\t", "1,\t2,\t3\t# three\n4,\t5", "1 2 3" + strings.Repeat("\n", 200_000) + "4 5"} {
		games, _, err := read(input)
		require.NoError(t, err, "%.40q", input)
		assert.Equal(t, "1 2 3|4 5", games, "%.40q", input)
	}
}

func BenchmarkBlankLines(b *testing.B) {
	for _, n := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint("lines=", n), func(b *testing.B) {
			for b.Loop() {
				_, _, err := read(strings.Repeat("\n", n) + "1 2")
				require.NoError(b, err)
			}
		})
	}
}

func TestACorpusFileIsReadAsItsTargetDoes(t *testing.T) {
	const file = "go test fuzz v1\n[]byte(\"\\x00\\x01#0123456789AB\")\n"
	for name, want := range map[string]string{
		"FuzzAgree/a":     "[1 2 1 4 5 1 2 3 4 5]",
		"FuzzLongGames/a": "[1 2 1 4 5 1 2 3 4 5 1 2 3 1 2]",
		"FuzzMine/a":      "[1 2 1 4 5 1 2 3 4 5] <nil>FuzzMine/a: read as ten dice",
		"FuzzParse/a":     "holds text for the parser",
		"stdin":           "could be ten dice or a long game",
	} {
		note := ""
		all, err := cases.NewReader(strings.NewReader(file), name, func(n string) { note = n }).All(t.Context())
		assert.Contains(t, fmt.Sprint(all, err, note), want)
	}
}

func TestANoteMayHoldAnything(t *testing.T) {
	const second = "5,1,2,3,4,5,5,3,2,4"
	for _, note := range []string{
		"4->10", "4 → 10", "a; b", "a\tb", "#1", "# of moves", "it's", `5" wide`, `"never closed`, `"big" one`, "１，２",
		`"a,b"`, "\"two\nlines\"", "\"a blank\r\n\r\n# line, and\n1 2 3\"", `"say ""hi"", twice"`, "",
	} {
		for layout, want := range map[string]string{
			tenColumns + ",notes\n" + sampleRow + ",NOTE\n" + second + ",fine\n":         sample + "|5 1 2 3 4 5 5 3 2 4",
			"name,dice,answer\nNOTE,1234123412,190\nCase #2,5123455324,214\n":            sample + " -> 190|5 1 2 3 4 5 5 3 2 4 -> 214",
			"dice,from->to,case #,answer\n1234123412,NOTE,#1,190\n5123455324,x,#2,214\n": sample + " -> 190|5 1 2 3 4 5 5 3 2 4 -> 214",
		} {
			// Before other cells, a stray quote is not CSV, and "# " begins a comment.
			isInside := !strings.Contains(layout, "NOTE\n")
			isComment := strings.Contains(layout, "\nNOTE") && note == "# of moves"
			if isComment || (isInside && (note == `"never closed` || note == `"big" one`)) {
				continue
			}
			input := strings.Replace(layout, "NOTE", note, 1)
			games, _, err := read(input)
			require.NoError(t, err, "%q", input)
			assert.Equal(t, want, games, "%q", input)
		}
	}
}

func TestARowLabelledLikeACommentIsReadOrNoted(t *testing.T) {
	games, notes, err := read("case,d1,d2\n#1,5,1\n# 2,4,4\n# a remark, no more\n#3,3\n4,2,2")
	require.NoError(t, err)
	assert.Equal(t, "5 1|2 2", games)
	assert.Equal(t, 2, strings.Count(strings.Join(notes, "\n"), "skipped as a comment"), notes)
}

func TestCommentsAndArrowsUnderAHeaderKeepTheirMeaning(t *testing.T) {
	for input, want := range map[string]string{
		"d1,d2\n#5,5\n5,1 # first, of two\n\"4\",\"4\" # second": "5 1|4 4",
		"d1,d2,d3\n5,1,1 -> 39\n5,5 -> 40\n5 5 -> 40 # a, b":     "5 1 1 -> 39|5 5 -> 40|5 5 -> 40",
		"no,d1,d2\n1,5,1 -> 23":                                  "5 1 -> 23",
		"no,dice\n1,51\n5,5 -> 40":                               "5 1|5 5 -> 40",
		"d1,d2,notes\n5,1,easy # or not, who knows":              "5 1",
	} {
		games, _, err := read(input)
		require.NoError(t, err, "%q", input)
		assert.Equal(t, want, games, "%q", input)
	}
}

func TestWholeNumbersWrittenAsFloats(t *testing.T) {
	for _, input := range []string{
		"d1,d2,answer\n5.0,1.0,23.0", "5.0 1.00 -> 23.0", "dice,answer\n51.0,2.3E+01", "d1;d2;answer\n5,0;1,0;23,0",
		"5.000000000000000000e+00,1.000000000000000000e+00 -> 23", "```csv\n5,1 -> 23\n```",
	} {
		games, _, err := read(input)
		require.NoError(t, err, "%q", input)
		assert.Equal(t, "5 1 -> 23", games, "%q", input)
	}
}

func TestAnEmptyTenthColumnGetsANote(t *testing.T) {
	_, notes, err := read("1,2,3,4,1,2,3,4,1,\n5,1,2,3,4,5,5,3,2,\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"f: the tenth column is empty, so the rows are read as nine dice"}, notes)
}

func TestARefusedRowNamesItsCause(t *testing.T) {
	for input, want := range map[string]string{
		"d1,d2,notes\n5,1,\"two\nlines\"\n5,7,x": `f:4: column 2, "d2": "7" is not a die`,
		"name,d1,d2\na,5,1\nTotal,9,6":           "this looks like a row of totals",
		"no,d1,d2\n-,pips,pips":                  "it may be a second heading",
		"name,dice\na,\"1,234\"":                 `in "1,234", "234" is not a die`,
		"d1,d2,answer,notes\n5,1,,4->10":         `column 3, "answer", is an empty cell`,
		"d1,d2,answer\n":                         "a header but no row",
		"1 2 -> 6.5":                             `"6.5" is not an answer`,
	} {
		_, _, err := read(input)
		assert.ErrorContains(t, err, want, "%q", input)
	}
}

func TestACorpusFileThatNamesItsGamesMeansTheSameInAnyFolder(t *testing.T) {
	file := string(cases.CorpusFile([][]int{{3}, {4}, {5, 1}}))
	for _, name := range []string{"FuzzAgree/a", "FuzzLongGames/a", "FuzzMine/a", "stdin"} {
		all, err := cases.NewReader(strings.NewReader(file), name, nil).All(t.Context())
		require.NoError(t, err)
		assert.Equal(t, "[3 4 5 1]", fmt.Sprint(all), name)
		assert.Len(t, all, 3)
	}
}

func TestASequenceReadsBackAsItWasWritten(t *testing.T) {
	games := [][]int{{5, 1}, {2}, {2}, {2}, {5, 1}}
	line := cases.FormatSequence(games)
	assert.Equal(t, "5 1 / 2 x3 / 5 1", line)
	for _, written := range []string{line, "51/2x3/51"} {
		read, err := cases.ParseSequence(written)
		require.NoError(t, err)
		assert.Equal(t, games, read)
	}
	for written, want := range map[string]string{"5 1 /": "no dice", "2 x0": `"x0" is not a die`, "2 x1000001": "more than 1,000,000 games"} {
		_, err := cases.ParseSequence(written)
		assert.ErrorContains(t, err, want)
	}
}

func TestUTF16WithoutAByteOrderMarkIsRefusedWithTheCause(t *testing.T) {
	for _, file := range []string{utf16LE("1 2 3\n4 5"), "\x00" + utf16LE("dice\n1 2 3"), utf16LE("5")} {
		_, err := cases.NewReader(strings.NewReader(file), "f", func(string) {}).All(t.Context())
		assert.ErrorContains(t, err, "f:1: it begins with a zero byte: if the file is UTF-16")
	}
}

// Package corpus reads and writes the files in which Go's fuzzer saves an input.
//
// A file holds one []byte, of either of two kinds. In the fuzzer's own inputs
// each byte is a die, so that it can change one die at a time, and the target says
// how many dice a game has. A failure is saved as named games, such as
// "yutdiff games: 3/1234123412x40", which mean the same to every reader.
package corpus

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// Header is the first line of every file.
const Header = "go test fuzz v1"

const namedPrefix = "yutdiff games: "

// The lengths of FuzzLongGames: past the ports, and past the longest play.
const (
	ShortestLongGame = 13
	LongestLongGame  = 90
)

// DecodeDice makes a game of any bytes. It has as many dice as there are bytes,
// within two limits; a missing byte is a 1.
func DecodeDice(data []byte, shortest, longest int) []int {
	dice := slices.Repeat([]int{1}, min(max(len(data), shortest), longest))
	for i, b := range data[:min(len(data), len(dice))] {
		dice[i] += int(b % game.MaxDie)
	}
	return dice
}

// EncodeDice returns the bytes that DecodeDice turns into a game.
func EncodeDice(dice []int) []byte {
	data := make([]byte, len(dice))
	for i, die := range dice {
		data[i] = byte(die - 1)
	}
	return data
}

// NamedGames returns the games that the bytes name, or nil if they are of the other kind.
func NamedGames(data []byte) (games [][]int) {
	list, isNamed := strings.CutPrefix(string(data), namedPrefix)
	if !isNamed {
		return nil
	}
	for word := range strings.SplitSeq(list, "/") {
		digits, times := cutTimes(word)
		var dice []int
		for _, digit := range digits {
			dice = append(dice, int(digit-'0'))
		}
		if dice == nil || game.CheckDice(dice) != nil || times > game.MostInSequence-len(games) {
			return nil
		}
		games = append(games, game.Unroll(game.Streak{Dice: dice, Times: times})...)
	}
	return games
}

// cutTimes parts "123x40" into its dice and the number of times that they are played.
func cutTimes(word string) (digits string, times int) {
	digits, count, _ := strings.Cut(word, "x")
	times, err := strconv.Atoi(count)
	if err != nil || times < 1 {
		return word, 1
	}
	return digits, times
}

// File returns the contents of a file that names some games.
func File(games [][]int) []byte {
	streaks := game.StreaksOf(games)
	words := make([]string, len(streaks))
	for i, streak := range streaks {
		for _, die := range streak.Dice {
			words[i] += strconv.Itoa(die)
		}
		if streak.Times > 1 {
			words[i] += "x" + strconv.Itoa(streak.Times)
		}
	}
	return FileOf([]byte(namedPrefix + strings.Join(words, "/")))
}

// FileOf returns the contents of a file that holds some bytes, exactly as the fuzzer writes it.
func FileOf(data []byte) []byte { return fmt.Appendf(nil, "%s\n[]byte(%q)\n", Header, data) }

// NameOf returns the name that the fuzzer gives to a file with these contents.
func NameOf(file []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(file)) }

// Bytes returns the bytes that a whole file holds.
func Bytes(file string) ([]byte, error) {
	value := strings.TrimSpace(strings.TrimPrefix(file, Header))
	quoted, isBytes := strings.CutPrefix(value, "[]byte(")
	data, err := strconv.Unquote(strings.TrimSuffix(quoted, ")"))
	if !isBytes || err != nil {
		return nil, errors.New("this fuzz corpus file does not hold one []byte, so it is no game")
	}
	return []byte(data), nil
}

// Games reads a file for someone who does not have its fuzz target. Unless it
// names its games, only its folder, which is named after the target, says how
// many of the bytes are dice. note is told if that is a guess.
func Games(path, file string, note func(string)) ([][]int, error) {
	data, err := Bytes(file)
	if err != nil {
		return nil, err
	}
	if games := NamedGames(data); games != nil {
		return games, nil
	}
	absolute, _ := filepath.Abs(path) // without a current folder, the target is unknown
	target := filepath.Base(filepath.Dir(absolute))
	tenDice := [][]int{DecodeDice(data, game.InputDice, game.InputDice)}
	switch {
	case target == "FuzzLongGames":
		return [][]int{DecodeDice(data, ShortestLongGame, LongestLongGame)}, nil
	case target == "FuzzParse":
		return nil, errors.New("a corpus file of FuzzParse holds text for the parser, and no game")
	case target == "FuzzAgree" || len(data) == game.InputDice:
		return tenDice, nil
	case strings.HasPrefix(target, "Fuzz"):
		note(path + ": read as ten dice, which is right only if " + target + " takes ten; go test replays it as the target reads it")
		return tenDice, nil
	}
	return nil, errors.New("this fuzz corpus file could be ten dice or a long game: read it from a folder named FuzzAgree or FuzzLongGames")
}

package cases

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// A fuzz corpus file holds one []byte. Each byte is a die, so that the engine
// can change one die at a time; a single number for the whole game would not let it.

const corpusHeader = "go test fuzz v1"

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

// CorpusFile returns the contents of the corpus file of a game.
func CorpusFile(dice []int) []byte {
	return []byte(corpusHeader + "\n[]byte(" + strconv.Quote(string(EncodeDice(dice))) + ")\n")
}

// CorpusBytes returns the bytes that a whole corpus file holds.
func CorpusBytes(file string) ([]byte, error) {
	value, isBytes := strings.CutPrefix(strings.TrimSpace(strings.TrimPrefix(file, corpusHeader)), "[]byte(")
	data, err := strconv.Unquote(strings.TrimSuffix(value, ")"))
	if !isBytes || err != nil {
		return nil, errors.New("this fuzz corpus file does not hold one []byte, so it is no game")
	}
	return []byte(data), nil
}

// corpusGame reads a corpus file. Only its folder, which is named after the
// fuzz target, says how many of the bytes are dice.
func corpusGame(path, file string) ([]int, error) {
	data, err := CorpusBytes(file)
	if err != nil {
		return nil, err
	}
	absolute, _ := filepath.Abs(path) // without a current folder, the target is unknown
	switch target := filepath.Base(filepath.Dir(absolute)); {
	case target == "FuzzLongGames":
		return DecodeDice(data, ShortestLongGame, LongestLongGame), nil
	case target == "FuzzParse":
		return nil, errors.New("a corpus file of FuzzParse holds text for the parser, and no game")
	case strings.HasPrefix(target, "Fuzz") || len(data) == game.InputDice:
		return DecodeDice(data, game.InputDice, game.InputDice), nil
	}
	return nil, errors.New("this fuzz corpus file could be ten dice or a long game: read it from a folder named FuzzAgree or FuzzLongGames")
}

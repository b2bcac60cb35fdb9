package cases

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/game"
)

// namedPrefix begins the bytes of a corpus file that hold a sequence.
const namedPrefix = "yutdiff games: "

// CorpusFile returns the contents of a corpus file that names some games.
func CorpusFile(games [][]int) []byte {
	return corpus.FileOf([]byte(namedPrefix + PackSequence(games)))
}

// NamedIn returns the games that the bytes of a corpus file name, or nil if they are the fuzzer's own.
func NamedIn(data []byte) [][]int {
	sequence, isNamed := strings.CutPrefix(string(data), namedPrefix)
	if !isNamed {
		return nil
	}
	games, _ := ParseSequence(sequence) // bytes that only resemble a sequence name none
	return games
}

// corpusGames reads a file for someone who does not have its fuzz target. Unless it
// names its games, only its folder, which is named after the target, says how
// many of the bytes are dice. note is told if that is a guess.
func corpusGames(path, file string, note func(string)) ([][]int, error) {
	data, err := corpus.Bytes(file)
	if err != nil {
		return nil, err
	}
	if games := NamedIn(data); games != nil {
		return games, nil
	}
	absolute, _ := filepath.Abs(path) // without a current folder, the target is unknown
	target := filepath.Base(filepath.Dir(absolute))
	tenDice := [][]int{corpus.DecodeDice(data, game.InputDice, game.InputDice)}
	switch {
	case target == "FuzzLongGames":
		return [][]int{corpus.DecodeDice(data, corpus.ShortestLongGame, corpus.LongestLongGame)}, nil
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

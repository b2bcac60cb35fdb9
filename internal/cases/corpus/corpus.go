// Package corpus reads and writes the files in which Go's fuzzer saves an input.
//
// A file holds one []byte, of either of two kinds. In the fuzzer's own inputs
// each byte is a die, so that it can change one die at a time, and the target says
// how many dice a game has. A failure is saved as named games, such as
// "yutdiff games: 3/1234123412x40", which mean the same to every reader. Package
// cases reads and writes those, as it does any sequence.
package corpus

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/internal/game"
)

// Header is the first line of every file.
const Header = "go test fuzz v1"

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

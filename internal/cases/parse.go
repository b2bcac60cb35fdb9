package cases

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/yutdiff/yutdiff/internal/text"
)

// ErrNoDice is the error for input that holds no game at all.
var ErrNoDice = errors.New("no dice: give whole numbers from 1 to 5, such as 1 2 3 4 1 2 3 4 1 2")

var errTooManyDice = fmt.Errorf("more than %s dice in one game", text.Number(MaxDice))

// ParseLine reads one game, with its answer if "->" follows it.
func ParseLine(line string) (Case, error) { return parse(tidy(line)) }

// fold removes what pasting and word processors add.
func fold(line string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return r
		case unicode.IsSpace(r), r == '\u200b', r == '\ufeff':
			return ' '
		case strings.ContainsRune("“”‘’'", r):
			return '"'
		}
		return r
	}, width.Fold.String(line))
}

// tidy folds a line, and drops any comment.
func tidy(line string) string {
	line = fold(line)
	if at := strings.IndexByte(line, '#'); at >= 0 && !spreadsheetError.MatchString(line[at:]) {
		line = strings.TrimRight(line[:at], " \t")
	}
	return strings.ReplaceAll(line, "→", "->")
}

// spreadsheetError stands where a die should be. Taken for a comment, it would
// drop the rest of the game in silence.
var spreadsheetError = regexp.MustCompile(`^#(N/A|DIV/0!|NAME\?|(VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!|#+"?[,;])`)

const separators = " \t,;"

func parse(line string) (Case, error) {
	if strings.Trim(line, separators+`"`) == "" {
		return Case{}, ErrNoDice
	}
	if strings.Count(line, `"`)%2 != 0 {
		return Case{}, errors.New("a quote is not closed")
	}
	game, answer, hasAnswer := strings.Cut(strings.ReplaceAll(line, `"`, " "), "->")
	tokens, err := split(game)
	if err != nil {
		return Case{}, err
	}
	dice, err := diceOf(tokens)
	if err != nil || !hasAnswer {
		return Case{Dice: dice}, err
	}
	want, err := ParseAnswer(strings.Trim(answer, separators))
	return Answered(dice, want), err
}

// ParseAnswer reads an expected answer.
func ParseAnswer(answer string) (int, error) {
	answer = strings.TrimSpace(answer)
	want, err := strconv.ParseUint(wholeNumber(answer), 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%s is not an answer: an answer is one whole number, 0 or more", quote(answer))
	}
	return int(want), nil
}

func split(game string) ([]string, error) {
	game = strings.TrimLeft(strings.TrimRight(game, separators), " \t")
	for _, pair := range []string{"[]", "()", "{}"} {
		if strings.HasPrefix(game, pair[:1]) && strings.HasSuffix(game, pair[1:]) {
			game = strings.TrimRight(game[1:len(game)-1], separators)
			break
		}
	}
	if game == "" {
		return nil, errors.New("the game has no dice: give whole numbers from 1 to 5")
	}
	var tokens []string
	for cell := range strings.SplitSeq(strings.ReplaceAll(game, ";", ","), ",") {
		words := strings.Fields(cell)
		if len(words) == 0 {
			return nil, emptyCell(len(tokens) + 1)
		}
		tokens = append(tokens, words...)
	}
	return tokens, nil
}

func diceOf(tokens []string) ([]int, error) {
	for i, token := range tokens {
		tokens[i] = wholeNumber(token)
	}
	if len(tokens) == 1 && allDice(tokens[0]) {
		tokens = strings.Split(tokens[0], "")
	}
	if len(tokens) > MaxDice {
		return nil, errTooManyDice
	}
	dice := make([]int, len(tokens))
	for i, token := range tokens {
		if len(token) != 1 || !allDice(token) {
			return nil, notADie(token)
		}
		dice[i] = int(token[0] - '0')
	}
	return dice, nil
}

var float = regexp.MustCompile(`^\d{1,20}(\.\d{1,20})?([eE]\+?\d{1,2})?$`)

// wholeNumber rewrites 1.0 and 1E+00, as pandas and numpy write them, as 1. It leaves any other token alone.
func wholeNumber(token string) string {
	if !strings.ContainsAny(token, ".eE") || !float.MatchString(token) {
		return token
	}
	if n, ok := new(big.Rat).SetString(token); ok && n.IsInt() {
		return n.RatString()
	}
	return token
}

func emptyCell(die int) error {
	return fmt.Errorf("die %d is an empty cell: dice are whole numbers from 1 to 5", die)
}

func notADie(token string) error {
	return fmt.Errorf("%s is not a die: dice are whole numbers from 1 to 5", quote(token))
}

func isDie(r rune) bool { return '1' <= r && r <= '5' }

func allDice(token string) bool { return strings.TrimFunc(token, isDie) == "" }

func quote(token string) string { return strconv.Quote(text.Head(token, 40)) }

// isTitle tells a heading such as "Sample 1" or "d1,d2,d3" from a game with a
// slip in it: a heading does not begin with a die, and is more words than dice.
func isTitle(line string) bool {
	var words, dice, letters, dieDigits int
	for _, token := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(separators+`"[](){}`, r) }) {
		if strings.ContainsAny(token, "eE") { // which is a letter, but not in 1E+00
			token = wholeNumber(token)
		}
		switch {
		case strings.ContainsFunc(token, unicode.IsLetter):
			words++
		case allDice(token) && words == 0:
			return false
		case allDice(token):
			dice += len(token)
		}
	}
	for _, r := range line {
		if unicode.IsLetter(r) {
			letters++
		} else if isDie(r) {
			dieDigits++
		}
	}
	return words > 0 && words >= dice && 2*letters >= dieDigits
}

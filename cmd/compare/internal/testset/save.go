package testset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/safefile"
	"github.com/yutdiff/yutdiff/internal/text"
)

func ignore(string) {}

// Saved returns the cases of a file that Save may not have created yet.
func Saved(ctx context.Context, path string) ([]cases.Case, error) {
	if safefile.IsStream(path) {
		return nil, nil
	}
	all, err := cases.ReadFile(ctx, path, ignore)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, cases.ErrNoDice) {
		return nil, nil
	}
	return all, err
}

// Save adds cases to the end of a case file, except those whose dice are there
// already, and returns how many it added. Every byte of the file is kept, and
// the new lines follow its encoding, its line ends and, in a sheet, its columns.
func Save(ctx context.Context, path string, add ...cases.Case) (int, error) {
	// The folder is locked because the file is about to be replaced. Where
	// folders cannot be locked, only simultaneous saves are at risk.
	folder := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	if folder.Lock() == nil {
		defer folder.Close()
	}
	longer, added, err := extend(ctx, path, add)
	if err != nil || added == 0 {
		return 0, err
	}
	return added, safefile.Write(path, longer)
}

// CheckSave finds out whether Save could add a ten-dice game, so that a command
// can refuse a file before the long work and not after.
func CheckSave(ctx context.Context, path string) error {
	saved, err := Saved(ctx, path)
	if err != nil {
		return err
	}
	isSaved := map[game.Input]bool{}
	for _, in := range game.InputsOf(cases.TenDice(saved)) {
		isSaved[in] = true
	}
	var unsaved game.Input
	for isSaved[unsaved] {
		unsaved++
	}
	_, _, err = extend(ctx, path, []cases.Case{cases.Answered(unsaved.Dice(), game.True.Answer(unsaved.Dice()))})
	return err
}

// extend returns the contents of a file with the new ones of some cases added, and how many those are.
func extend(ctx context.Context, path string, add []cases.Case) (longer []byte, added int, err error) {
	var saved []byte
	if !safefile.IsStream(path) {
		saved, err = os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, 0, err
		}
	}
	reader := cases.NewReader(bytes.NewReader(saved), path, ignore)
	old, err := reader.All(ctx)
	if err != nil && !errors.Is(err, cases.ErrNoDice) {
		return nil, 0, err
	}
	all := slices.Clone(old)
	for _, c := range add {
		if !slices.ContainsFunc(all, func(other cases.Case) bool { return sameDice(other, c) }) {
			all = append(all, c)
		}
	}
	added = len(all) - len(old)
	if added == 0 {
		return saved, 0, nil
	}
	lines, err := reader.LinesFor(all[len(old):])
	if err != nil {
		return nil, 0, err
	}

	encoded, _ := encodingOf(saved).NewEncoder().Bytes([]byte(linesAfter(text.Decode(saved), lines))) // it is ASCII
	longer = slices.Concat(saved, encoded)
	reread, err := cases.NewReader(bytes.NewReader(longer), path, ignore).All(ctx)
	if err != nil || !slices.EqualFunc(reread, all, sameDice) || !slices.EqualFunc(reread[:len(old)], old, sameCase) {
		return nil, 0, fmt.Errorf("%s: adding a line would change how the rest is read; put each game on a line of its own", path)
	}
	return longer, added, nil
}

// encodingOf goes by the byte order mark. ASCII is the same in UTF-8 and CP949.
func encodingOf(saved []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(saved, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(saved, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

func sameDice(a, b cases.Case) bool { return slices.Equal(a.Dice, b.Dice) }
func sameCase(a, b cases.Case) bool { return a.String() == b.String() }

// linesAfter returns what to add to a text so that it ends with some more lines.
func linesAfter(old string, lines []string) string {
	newline := "\n"
	if strings.Contains(old, "\r\n") {
		newline = "\r\n"
	}
	added := strings.Join(lines, newline) + newline
	if old != "" && !strings.HasSuffix(old, "\n") {
		return newline + added
	}
	return added
}

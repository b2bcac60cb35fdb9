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
// the new lines follow its encoding and line ends.
func Save(ctx context.Context, path string, add ...cases.Case) (int, error) {
	// The folder is locked because the file is about to be replaced. Where
	// folders cannot be locked, only simultaneous saves are at risk.
	folder := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	if folder.Lock() == nil {
		defer folder.Close()
	}
	all, err := Saved(ctx, path)
	if err != nil {
		return 0, err
	}
	var lines []string
	for _, c := range add {
		if !slices.ContainsFunc(all, func(old cases.Case) bool { return slices.Equal(old.Dice, c.Dice) }) {
			all, lines = append(all, c), append(lines, c.String())
		}
	}
	if len(lines) == 0 {
		return 0, nil
	}
	var saved []byte
	if !safefile.IsStream(path) {
		if saved, err = os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return 0, err
		}
	}
	// The file's encoding is the one in which it reads back as the same cases.
	added := linesAfter(text.Decode(saved), lines)
	for _, e := range []encoding.Encoding{encoding.Nop, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)} {
		encoded, _ := e.NewEncoder().Bytes([]byte(added)) // it is ASCII
		longer := slices.Concat(saved, encoded)
		reread, err := cases.NewReader(bytes.NewReader(longer), path, ignore).All(ctx)
		if err == nil && slices.EqualFunc(reread, all, func(a, b cases.Case) bool { return a.String() == b.String() }) {
			return len(lines), safefile.Write(path, longer)
		}
	}
	return 0, fmt.Errorf("%s: adding a line would change how the rest is read; put each game on a line of its own", path)
}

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

package cases

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/yutdiff/yutdiff/internal/safefile"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Saved returns the cases of a file that Save may not have created yet.
func Saved(path string) ([]Case, error) {
	all, err := ReadFile(path, func(string) {})
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrNoDice) {
		return nil, nil
	}
	return all, err
}

// Save adds cases to the end of a case file, except those whose dice are there
// already, and returns how many it added. Every byte of the file is kept, and
// the new lines follow its encoding and line ends.
func Save(path string, add ...Case) (int, error) {
	// The folder is locked because the file is about to be replaced. Where
	// folders cannot be locked, only simultaneous saves are at risk.
	folder := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	if folder.Lock() == nil {
		defer folder.Close()
	}
	all, err := Saved(path)
	if err != nil {
		return 0, err
	}
	var lines []string
	for _, c := range add {
		if !slices.ContainsFunc(all, func(old Case) bool { return slices.Equal(old.Dice, c.Dice) }) {
			all, lines = append(all, c), append(lines, c.String())
		}
	}
	if len(lines) == 0 {
		return 0, nil
	}
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	if saved, err = appendLines(saved, lines); err != nil {
		return 0, err
	}
	reread, err := NewReader(bytes.NewReader(saved), path, func(string) {}).All()
	if err != nil || len(reread) != len(all) {
		return 0, fmt.Errorf("%s: adding a line would change how the rest is read; put each game on a line of its own", path)
	}
	return len(lines), safefile.Write(path, saved)
}

func appendLines(saved []byte, lines []string) ([]byte, error) {
	old, newline := text.Decode(saved), "\n"
	if strings.Contains(old, "\r\n") {
		newline = "\r\n"
	}
	added := strings.Join(lines, newline) + newline
	if old != "" && !strings.HasSuffix(old, "\n") {
		added = newline + added
	}
	if utf16 := text.UTF16(saved); utf16 != nil {
		var err error
		if added, err = utf16.NewEncoder().String(added); err != nil {
			return nil, err
		}
	}
	return append(saved, added...), nil
}

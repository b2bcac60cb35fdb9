package suite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Import reads someone's tests: a case file, or a folder in any of Layouts.
func Import(path string, note func(string)) ([]cases.Case, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return cases.ReadFile(path, note)
	}
	var all []cases.Case
	// The separator makes the walk follow path itself if it is a link.
	err := filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(file) != ".in" {
			return err
		}
		c, err := importPair(file, note)
		all = append(all, c)
		return err
	})
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("%s holds no .in files", path)
	}
	return all, err
}

func importPair(input string, note func(string)) (cases.Case, error) {
	games, err := cases.ReadFile(input, note)
	if err != nil {
		return cases.Case{}, err
	}
	if len(games) != 1 {
		return cases.Case{}, fmt.Errorf("%s holds %d games: a test is one game", input, len(games))
	}
	c := games[0]
	for _, extension := range []string{".out", ".ans"} {
		path := strings.TrimSuffix(input, ".in") + extension
		saved, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return c, err
		}
		if c.Want, err = cases.ParseAnswer(text.Decode(saved)); err != nil {
			return c, fmt.Errorf("%s: %w", path, err)
		}
		c.HasWant, c.Where = true, cases.Location{Name: path}
		return c, nil
	}
	note(input + ": no .out or .ans file beside it")
	return c, nil
}

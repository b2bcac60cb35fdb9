package testset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/text"
)

// Import reads someone's tests: a case file, or a folder in any of Layouts.
func Import(ctx context.Context, path string, note func(string)) ([]cases.Case, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return cases.ReadFile(ctx, path, note)
	}
	var all []cases.Case
	// The separator makes the walk follow path itself if it is a link.
	root := path + string(filepath.Separator)
	err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == root {
			return err
		}
		// Kattis keeps inputs that a validator must refuse in folders named invalid_*.
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || strings.HasPrefix(entry.Name(), "invalid_")) {
			return fs.SkipDir
		}
		if entry.IsDir() || hidden || filepath.Ext(file) != ".in" {
			return nil
		}
		c, err := importPair(ctx, file, note)
		all = append(all, c)
		return err
	})
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("%s holds no .in files", path)
	}
	return all, err
}

func importPair(ctx context.Context, input string, note func(string)) (cases.Case, error) {
	games, err := cases.ReadFile(ctx, input, note)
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
		c.Want, err = cases.ParseAnswer(text.Decode(saved))
		if err != nil {
			return c, fmt.Errorf("%s: %w", path, err)
		}
		c.HasWant, c.Where = true, cases.Location{Name: path}
		return c, nil
	}
	note(input + ": no .out or .ans file beside it")
	return c, nil
}

// Files lists path and, if it is a folder of tests, the files that Import may read.
func Files(path string) []string {
	files := []string{path}
	_ = filepath.WalkDir(path+string(filepath.Separator), func(file string, _ fs.DirEntry, _ error) error { // Import reports any error
		if slices.Contains([]string{".in", ".out", ".ans"}, filepath.Ext(file)) {
			files = append(files, file)
		}
		return nil
	})
	return files
}

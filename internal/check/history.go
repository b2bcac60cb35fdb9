package check

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/program"
)

// remembered is how many earlier failures are tried again.
const remembered = 20

// A History is a case file of one program's counterexamples, kept in the
// user's cache so that the next check begins with them.
type History struct{ path string }

// HistoryOf finds the history of a source, by where it lives.
func HistoryOf(source program.Source) (History, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return History{}, err
	}
	place, err := filepath.Abs(source.File) // the current folder, for a command
	if err != nil {
		return History{}, err
	}
	name := fmt.Sprintf("%.8x.txt", sha256.Sum256(fmt.Appendf(nil, "%q %q", place, source.Command)))
	return History{filepath.Join(cache, "yutdiff", name)}, nil
}

// Inputs returns the latest counterexamples, newest first.
func (h History) Inputs() ([]game.Input, error) {
	saved, err := cases.Saved(h.path)
	inputs := cases.TenDice(saved)
	slices.Reverse(inputs)
	return inputs[:min(len(inputs), remembered)], err
}

// Add remembers a counterexample.
func (h History) Add(c cases.Case) error {
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	_, err := cases.Save(h.path, c)
	return err
}

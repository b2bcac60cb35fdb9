package check

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/internal/cases"
)

// remembered is how many earlier failures are tried again.
const remembered = 20

// A history is a case file of one program's counterexamples, kept in the
// user's cache so that the next check begins with them.
type history struct {
	path   string
	latest [][]int // newest first
}

// historyOf reads the history of a source, which it finds by where the source lives.
func historyOf(ctx context.Context, source build.Source) (history, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return history{}, err
	}
	place, err := filepath.Abs(source.File) // the current folder, for a command
	if err != nil {
		return history{}, err
	}
	name := fmt.Sprintf("%.8x.txt", sha256.Sum256(fmt.Appendf(nil, "%q %q", place, source.Command)))
	path := filepath.Join(cache, "yutdiff", name)
	saved, err := testset.Saved(ctx, path)
	games := cases.TenDice(saved)
	slices.Reverse(games)
	return history{path, games[:min(len(games), remembered)]}, err
}

// before returns the latest counterexamples, and then those of the other games that are new.
func (h history) before(others [][]int) [][]int {
	isLatest := func(dice []int) bool {
		return slices.ContainsFunc(h.latest, func(latest []int) bool { return slices.Equal(latest, dice) })
	}
	return slices.Concat(h.latest, slices.DeleteFunc(slices.Clone(others), isLatest))
}

func (h history) add(ctx context.Context, found ...cases.Case) error {
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	_, err := testset.Save(ctx, h.path, found...)
	return err
}

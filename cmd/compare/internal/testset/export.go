// Package testset works on people's own sets of tests: it reads, grades and adds
// to them, and exports the suite as one.
package testset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/safefile"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// A Layout says where another tool expects its tests.
type Layout struct{ samples, secret, answerExtension string }

// Layouts holds the layouts by the name of their format.
var Layouts = map[string]Layout{
	"oj":     {".", ".", ".out"},
	"kattis": {"data/sample", "data/secret", ".ans"},
}

// LacksSecretData reports whether the layout's verifier would refuse the first n cases.
func (l Layout) LacksSecretData(n int) bool { return l.secret != l.samples && n <= suite.Samples }

// Export writes the first n cases under dir, as a pair of files each. Unless
// overwrite is set, it writes nothing if that would change an existing file.
func Export(dir string, layout Layout, n int, overwrite bool) error {
	type file struct{ path, contents string }
	var files []file
	for i, c := range suite.Cases()[:n] {
		base := filepath.Join(dir, layout.secret, fmt.Sprintf("suite-%04d", i+1))
		if i < suite.Samples {
			base = filepath.Join(dir, layout.samples, fmt.Sprintf("sample-%d", i+1))
		}
		for _, f := range []file{{base + ".in", cases.Format(c.Dice) + "\n"}, {base + layout.answerExtension, fmt.Sprintln(c.Want)}} {
			old, err := os.ReadFile(f.path)
			if err == nil && string(old) == f.contents {
				continue
			}
			switch {
			case err == nil && !overwrite:
				return fmt.Errorf("%s exists with other contents, so nothing was written: choose another folder, or add --force", f.path)
			case err == nil:
				if err := safefile.Writable(f.path); err != nil {
					return err
				}
				files = append(files, f)
			case errors.Is(err, fs.ErrNotExist):
				files = append(files, f)
			default:
				return err
			}
		}
	}
	for _, f := range files {
		if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
			return err
		}
		if err := safefile.Write(f.path, []byte(f.contents)); err != nil {
			return err
		}
	}
	return nil
}

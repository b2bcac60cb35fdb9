package revision

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// A checkout is a copy of a commit. It lies as deep under a temporary folder as
// the working tree does under the disk's top, so that relative paths can be made to work from it.
type checkout struct {
	root string // of the working tree
	temp string
	top  string // the copy of root
}

func newCheckout(root, temp string) checkout {
	c := checkout{root: root, temp: temp}
	c.top = c.own(root)
	return c
}

// own returns the copy's counterpart of a path.
func (c checkout) own(path string) string {
	return filepath.Join(c.temp, "copy", strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// linkSurroundings gives the copy what no commit holds: the data that git ignores,
// a go.work, and the folders around the repository. Where links cannot be made,
// as for most users of Windows, the copy does without.
func (c checkout) linkSurroundings(ctx context.Context) {
	paths, _ := repository{dir: c.root}.files(ctx, "--others", "--ignored", "--directory")
	paths = append(paths, filepath.Join(c.root, "go.work"), filepath.Join(c.root, "go.work.sum"))
	for dir := c.root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		around, _ := os.ReadDir(filepath.Dir(dir))
		for _, entry := range around {
			paths = append(paths, filepath.Join(filepath.Dir(dir), entry.Name()))
		}
	}
	for _, path := range paths {
		if filepath.Ext(path) != ".go" && exists(path) {
			_ = os.Symlink(path, c.own(path)) // it also fails where the copy has its own
		}
	}
}

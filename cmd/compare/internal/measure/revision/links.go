package revision

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// linkTarget returns where the copy's link at a path must lead, given the target of the original.
// It never leads out of the copy itself, so a generator cannot write to the user's files through it.
func (c *checkout) linkTarget(path, target string) string {
	if filepath.IsAbs(target) || c.real(filepath.Join(filepath.Dir(c.own(path)), target)) == "" {
		return c.own(folderNamed(path, target))
	}
	return target
}

// confineLinks turns the links of the commit that lead out of the copy back into it.
func (c *checkout) confineLinks() error {
	return filepath.WalkDir(c.own(c.root), func(own string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink == 0 {
			return err
		}
		target, err := os.Readlink(own)
		if err != nil {
			return err
		}
		if err := os.Remove(own); err != nil {
			return err
		}
		return os.Symlink(c.linkTarget(c.real(own), target), own)
	})
}

// linkSurroundings links whatever the copy lacks in a folder, so that a path can lead out of the repository.
// Where links cannot be made, as for most users of Windows, the copy gets only the modules that it names.
func (c *checkout) linkSurroundings(dir string) {
	if dir == c.root || slices.Contains(c.modules, dir) {
		return
	}
	entries, _ := os.ReadDir(dir) // what cannot be listed is left out
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if own, err := os.Lstat(c.own(path)); err != nil {
			_ = c.files.Symlink(path, nameOf(path))
		} else if own.IsDir() {
			c.linkSurroundings(path)
		}
	}
}

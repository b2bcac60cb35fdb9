package revision

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// largeFile is the size from which a file is linked, where it can be, and not copied.
const largeFile = 16 << 20

// supplyUncommitted gives the copy what no commit holds: the files that git
// ignores, and whatever lies around the repository.
func (c *checkout) supplyUncommitted(ctx context.Context) error {
	paths, err := repository{dir: c.root}.ignored(ctx)
	if err != nil {
		return err
	}
	if named := os.Getenv("GOWORK"); filepath.IsAbs(named) {
		workspace := filepath.Join(resolved(filepath.Dir(named)), filepath.Base(named))
		paths = append(paths, workspace, workspace+".sum")
		c.tool.env = []string{"GOWORK=" + c.own(workspace)}
	}
	for dir := c.root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		// These are copied, since the old side may change them.
		paths = append(paths, filepath.Join(dir, "go.work"), filepath.Join(dir, "go.work.sum"))
	}
	for _, path := range paths {
		if err := c.supply(ctx, path); err != nil {
			return err
		}
	}
	c.linkSurroundings()
	return nil
}

// linkSurroundings lets a relative path lead out of the repository. Where links
// cannot be made, as for most users of Windows, the copy gets only the modules that it names.
func (c *checkout) linkSurroundings() {
	for dir := c.root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		entries, _ := os.ReadDir(dir) // what cannot be listed is left out
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			_ = c.files.Symlink(path, nameOf(path)) // it also fails where the copy has its own
		}
	}
}

// supply copies a file or a folder, less what cannot be read and what the copy has already.
func (c *checkout) supply(ctx context.Context, top string) error {
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || ctx.Err() != nil {
			return ctx.Err()
		}
		if !entry.IsDir() {
			return c.supplyFile(path, entry)
		}
		// A vendor folder is one whole, so it adds nothing to the commit's own.
		isSecondVendor := entry.Name() == "vendor" && exists(c.own(path))
		if path == c.root || slices.Contains(c.foreign, path) || isSecondVendor || !c.makeFolder(path) {
			return fs.SkipDir
		}
		return nil
	})
}

// makeFolder reports false where the commit has something else in the folder's place.
func (c *checkout) makeFolder(path string) bool {
	if !exists(c.own(path)) {
		c.folders[path] = true
	}
	return c.files.MkdirAll(nameOf(path), 0o777) == nil
}

func (c *checkout) supplyFile(path string, entry fs.DirEntry) error {
	_, absent := os.Lstat(c.own(path))
	info, unreadable := entry.Info()
	if absent == nil || unreadable != nil || !c.makeFolder(filepath.Dir(path)) {
		return nil
	}
	if strings.HasSuffix(path, ".go") && isWithin(c.root, path) && !c.folders[filepath.Dir(path)] {
		c.sources = append(c.sources, path)
	}
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		return c.copyLink(path)
	case !info.Mode().IsRegular():
		return nil
	case info.Size() >= largeFile && c.files.Symlink(path, nameOf(path)) == nil:
		c.linked = append(c.linked, path)
		return nil
	}
	return c.copyFile(path)
}

// copyLink makes a link into the working tree lead into the copy.
func (c *checkout) copyLink(path string) error {
	target, err := os.Readlink(path)
	if err != nil {
		return err
	}
	if c.isInWorkingTree(resolved(path)) {
		target = c.own(resolved(path))
	}
	_ = c.files.Symlink(target, nameOf(path)) // where that is not allowed, the build or the run says what it lacks
	return nil
}

func (c *checkout) copyFile(path string) error {
	from, err := os.Open(path)
	if err != nil {
		return nil //nolint:nilerr // the working tree's side cannot read it either
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	to, err := c.files.OpenFile(nameOf(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// replaceLinksUnder copies the large files of a folder after all.
func (c *checkout) replaceLinksUnder(dir string) (err error) {
	c.linked = slices.DeleteFunc(c.linked, func(path string) bool {
		if !isWithin(dir, path) {
			return false
		}
		err = errors.Join(err, c.files.RemoveAll(nameOf(path)), c.copyFile(path))
		return true
	})
	return err
}

// dropSources takes back the Go files that were added to the commit's packages.
func (c *checkout) dropSources(context.Context) (changed bool) {
	for _, path := range c.sources {
		changed = c.files.Remove(nameOf(path)) == nil || changed
	}
	return changed
}

// dropVendor takes back any vendor folder that was supplied.
func (c *checkout) dropVendor(context.Context) (changed bool) {
	for path := range c.folders {
		if filepath.Base(path) == "vendor" && exists(c.own(filepath.Join(path, "modules.txt"))) {
			changed = c.files.RemoveAll(nameOf(path)) == nil || changed
		}
	}
	return changed
}

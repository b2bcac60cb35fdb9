package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A checkout is a copy of a commit. It lies as deep under a temporary folder as
// the working tree does under the disk's top, so that relative paths work from it.
//
// Its fields and methods name a file by its real path, and own gives the copy's.
type checkout struct {
	root    string   // of the working tree
	tree    settings // of go in the working tree
	files   *os.Root // stands for the disk's top; no link lets a write out of it
	tool    goTool   // for the package in the copy
	foreign []string // folders that are no part of the working tree, even if they lie in it

	// What the working tree has supplied.
	linked  []string        // large files
	sources []string        // Go files in the commit's own folders
	folders map[string]bool // those that the commit lacks
}

func newCheckout(ctx context.Context, root, dir, temp string) (*checkout, error) {
	tree, err := goTool{dir: dir}.settings(ctx)
	if err != nil {
		return nil, err
	}
	base := filepath.Join(resolved(temp), "copy")
	if err := os.Mkdir(base, 0o700); err != nil {
		return nil, err
	}
	files, err := os.OpenRoot(base)
	if err != nil {
		return nil, err
	}
	c := &checkout{root: root, tree: tree, files: files, folders: map[string]bool{}}
	c.foreign = []string{resolved(temp), resolved(tree.BuildCache), resolved(tree.ModuleCache)}
	c.tool = goTool{dir: c.own(dir)}
	return c, nil
}

func (c *checkout) close() { _ = c.files.Close() } // it holds only a folder open

// nameOf returns the name of a real path in c.files.
func nameOf(path string) string {
	return filepath.Join(".", strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// own returns the copy's counterpart of a real path.
func (c *checkout) own(path string) string { return filepath.Join(c.files.Name(), nameOf(path)) }

// real is the opposite of own. It returns "" for a path outside the copy.
func (c *checkout) real(own string) string {
	if !isWithin(c.files.Name(), own) {
		return ""
	}
	return filepath.VolumeName(c.root) + strings.TrimPrefix(own, c.files.Name())
}

func (c *checkout) isInWorkingTree(path string) bool {
	isForeign := slices.ContainsFunc(c.foreign, func(dir string) bool { return isWithin(dir, path) })
	return isWithin(c.root, path) && !isForeign
}

// compile refuses a build that would take any package from the working tree.
func (c *checkout) compile(ctx context.Context, out string) (string, error) {
	if err := c.arrangeModules(ctx); err != nil {
		return "", err
	}
	packages, err := c.tool.packages(ctx)
	if err != nil {
		return "", err
	}
	for _, p := range packages {
		if c.isInWorkingTree(resolved(p.Dir)) {
			return "", fmt.Errorf("its package %s would come from the working tree, by way of %s", p.ImportPath, p.Dir)
		}
		if p.embedsFiles() { // go:embed refuses links, or passes over them
			err = errors.Join(err, c.replaceLinksUnder(c.real(p.Dir)))
		}
	}
	if err != nil {
		return "", err
	}
	return c.tool.compile(ctx, packages, out)
}

package revision

import (
	"context"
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
	Request
	commit  string
	root    string   // of the working tree
	dir     string   // of the package, as the user reaches it
	tree    settings // of go in the working tree
	foreign []string // folders that are no part of the working tree, even if they lie in it
	ignored []string // the files and folders that git ignores now, sorted
	sources []string // what today's tests are built from

	files     *os.Root // stands for the disk's top; no link lets a write out of it
	tool      goTool   // for the package in the copy
	vendors   []string // the folders of that name that the working tree has supplied
	modules   []string // the folders outside the repository that were copied whole
	absent    []string // the modules of its go.work that the copy lacked, and that Setup may yet make
	unfetched []string // the submodules that stay empty
	given     []string // the ignored files that were copied after the build, sorted
	notes     []string // on what had to be changed for the build
}

func newCheckout(ctx context.Context, r Request, root, dir, commit string) (*checkout, error) {
	tree, err := goTool{dir: dir}.settings(ctx)
	if err != nil {
		return nil, err
	}
	ignored, err := repository{dir: root}.ignored(ctx)
	if err != nil {
		return nil, err
	}
	base := filepath.Join(resolved(r.Temp), "copy")
	if err := os.Mkdir(base, 0o700); err != nil {
		return nil, err
	}
	files, err := os.OpenRoot(base)
	if err != nil {
		return nil, err
	}
	c := &checkout{Request: r, commit: commit, root: root, dir: dir, tree: tree, ignored: ignored, files: files}
	c.foreign = []string{resolved(r.Temp), resolved(tree.BuildCache), resolved(tree.ModuleCache)}
	c.tool = goTool{dir: c.own(resolved(dir))}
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

// compileWithRemedies returns the first error if no remedy helps. A vendor folder may
// not suit the old code, and the commit may not say where its modules are.
func (c *checkout) compileWithRemedies(ctx context.Context) (string, error) {
	binary, firstErr := c.compile(ctx)
	if firstErr == nil {
		return binary, nil
	}
	for _, remedy := range []func(context.Context) bool{c.dropVendor, c.borrowModules} {
		if !remedy(ctx) {
			continue
		}
		if binary, err := c.compile(ctx); err == nil {
			return binary, nil
		}
	}
	return "", firstErr
}

// compile refuses a build that would take any package from the working tree.
func (c *checkout) compile(ctx context.Context) (string, error) {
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
	}
	return c.tool.compile(ctx, packages, filepath.Join(c.Temp, "old.exe"))
}

package revision

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// supplyForBuild gives the copy what says where its modules are, if no commit holds
// that: a go.work and a vendor folder.
func (c *checkout) supplyForBuild(ctx context.Context) error {
	var paths []string
	if workspace := c.chosenWorkspace(); workspace != "" {
		paths = append(paths, workspace, resolved(workspace), workspace+".sum")
		c.tool.env = []string{"GOWORK=" + c.own(workspace)}
	}
	// Go looks for these in the package's folder and above it.
	for _, dir := range upwardsFrom(resolved(c.dir)) {
		for _, path := range []string{filepath.Join(dir, "go.work"), filepath.Join(dir, "go.work.sum")} {
			if c.isIgnored(path) || !isWithin(c.root, dir) {
				paths = append(paths, path, resolved(path)) // even one above the repository is copied, since the old side may change it
			}
		}
		if vendor := filepath.Join(dir, "vendor"); c.isIgnoredVendor(vendor) && !exists(c.own(vendor)) {
			paths = append(paths, vendor)
			c.vendors = append(c.vendors, vendor)
		}
	}
	return c.supply(ctx, paths...)
}

// chosenWorkspace returns the working tree's go.work, if go would not find it by looking upwards from the copy.
func (c *checkout) chosenWorkspace() string {
	if !filepath.IsAbs(c.tree.Workspace) {
		return ""
	}
	dir := resolved(filepath.Dir(c.tree.Workspace))
	if os.Getenv("GOWORK") == "" && isWithin(dir, resolved(c.dir)) {
		return ""
	}
	return filepath.Join(dir, filepath.Base(c.tree.Workspace))
}

// upwardsFrom returns a folder and those above it.
func upwardsFrom(dir string) []string {
	dirs := []string{dir}
	for dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// dropVendor takes back any vendor folder that was supplied.
func (c *checkout) dropVendor(context.Context) (changed bool) {
	for _, path := range c.vendors {
		changed = c.files.RemoveAll(nameOf(path)) == nil || changed
	}
	c.vendors = nil
	if !changed {
		return false
	}
	if slices.Contains(strings.Fields(c.tree.Flags), "-mod=vendor") {
		c.tool.env = append(c.tool.env, "GOFLAGS="+c.tree.Flags+" -mod=readonly")
	}
	c.notes = append(c.notes, c.commit+" is built without the vendor folder that git ignores, which does not suit it")
	return true
}

package revision

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// supplyForBuild gives the copy what says where its modules are, if no commit holds
// that: a go.work, a vendor folder, and whatever lies around the repository.
func (c *checkout) supplyForBuild(ctx context.Context) error {
	var paths []string
	if workspace := c.chosenWorkspace(); workspace != "" {
		paths = append(paths, workspace, workspace+".sum")
		c.tool.env = []string{"GOWORK=" + c.own(workspace)}
	}
	// Go looks for these in the package's folder and above it.
	for _, dir := range upwardsFrom(resolved(c.dir)) {
		for _, path := range []string{filepath.Join(dir, "go.work"), filepath.Join(dir, "go.work.sum")} {
			if c.isIgnored(path) || !isWithin(c.root, dir) {
				paths = append(paths, path) // even one above the repository is copied, since the old side may change it
			}
		}
		if vendor := filepath.Join(dir, "vendor"); c.isIgnoredVendor(vendor) && !exists(c.own(vendor)) {
			paths = append(paths, vendor)
			c.vendors = append(c.vendors, vendor)
		}
	}
	if err := c.supply(ctx, paths...); err != nil {
		return err
	}
	c.linkSurroundings()
	return nil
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

// linkSurroundings lets a relative path lead out of the repository. Where links
// cannot be made, as for most users of Windows, the copy gets only the modules that it names.
func (c *checkout) linkSurroundings() {
	for _, dir := range upwardsFrom(filepath.Dir(c.root)) {
		entries, _ := os.ReadDir(dir) // what cannot be listed is left out
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			_ = c.files.Symlink(path, nameOf(path)) // it also fails where the copy has its own
		}
	}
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

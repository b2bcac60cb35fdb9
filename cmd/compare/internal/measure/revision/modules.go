package revision

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// arrangeModules makes sure that each folder which the copy's go.work and go.mod
// files name is there, and that none of them is the working tree's.
func (c *checkout) arrangeModules(ctx context.Context) error {
	s, err := c.tool.settings(ctx)
	if err != nil {
		return err
	}
	// Go looks upwards for both files, and may find one above the temporary folder.
	module, workspace := c.real(s.Module), c.real(s.Workspace)
	if workspace == "" && s.Workspace != "" {
		c.tool.env = append(c.tool.env, "GOWORK=off")
	}
	if module == "" {
		return errors.New("it has no go.mod for the package: choose a later commit")
	}
	if workspace == "" {
		return c.arrangeModule(ctx, module)
	}
	return c.arrangeWorkspace(ctx, workspace)
}

func (c *checkout) arrangeWorkspace(ctx context.Context, path string) error {
	contents, err := os.ReadFile(c.own(path))
	if err != nil {
		return err
	}
	work, err := modfile.ParseWork(path, contents, nil)
	if err != nil {
		return err
	}
	for _, named := range c.absent {
		work.AddNewUse(named, "")
	}
	c.absent = nil
	for _, use := range slices.Clone(work.Use) {
		named := use.Path
		folder, placeErr := c.place(ctx, path, named)
		module := filepath.Join(folderNamed(path, named), "go.mod")
		err = errors.Join(err, placeErr, work.DropUse(named))
		// A go.work that both sides share may name a module that is newer than the commit.
		if c.isInWorkingTree(module) && !exists(c.own(module)) {
			c.absent = append(c.absent, named)
			continue
		}
		work.AddNewUse(folder, "")
		if folder != named || !filepath.IsAbs(named) {
			err = errors.Join(err, c.arrangeModule(ctx, module))
		}
	}
	err = errors.Join(err, c.arrangeReplacements(ctx, path, work.Replace, work.AddReplace))
	work.Cleanup()
	return errors.Join(err, c.rewrite(path, work.Syntax))
}

func (c *checkout) arrangeModule(ctx context.Context, path string) error {
	module := readModule(c.own(path))
	if module == nil {
		return nil
	}
	if err := c.arrangeReplacements(ctx, path, module.Replace, module.AddReplace); err != nil || !c.isInWorkingTree(path) {
		return err
	}
	return c.rewrite(path, module.Syntax)
}

// A replacer is the AddReplace of a go.mod or a go.work.
type replacer func(oldPath, oldVersion, newPath, newVersion string) error

func (c *checkout) arrangeReplacements(ctx context.Context, file string, replacements []*modfile.Replace, replace replacer) error {
	for _, r := range replacements {
		if !modfile.IsDirectoryPath(r.New.Path) {
			continue
		}
		folder, err := c.place(ctx, file, r.New.Path)
		if err == nil && folder != r.New.Path {
			err = replace(r.Old.Path, r.Old.Version, folder, "")
		}
		if err != nil {
			return err
		}
		// The working tree's vendor folder holds today's code of that module, and go cannot tell.
		if c.isInWorkingTree(folderNamed(file, r.New.Path)) {
			c.dropVendor(ctx)
		}
	}
	return nil
}

// place supplies a folder that a go.mod or a go.work names, and returns what the copy must call it.
func (c *checkout) place(ctx context.Context, file, named string) (string, error) {
	folder := folderNamed(file, named)
	if besideLink := folderNamed(c.asReached(file), named); besideLink != folder {
		named, folder = besideLink, besideLink
	}
	ownFolder := filepath.Join(filepath.Dir(c.own(file)), named)
	switch {
	case c.isInWorkingTree(folder) && (filepath.IsAbs(named) || !c.isInWorkingTree(file) || c.isInWorkingTree(resolved(ownFolder))):
		return c.own(folder), nil
	case filepath.IsAbs(named) && c.mayBeWritten(file, folder):
		return c.own(folder), c.copyModule(ctx, folder)
	case filepath.IsAbs(named) || c.isInWorkingTree(folder) || exists(filepath.Join(ownFolder, "go.mod")):
		return named, nil
	}
	if reached := filepath.Join(filepath.Dir(file), named); !c.isInWorkingTree(reached) {
		return named, c.copyModule(ctx, reached)
	}
	return named, c.copyModule(ctx, folder) // a link in the repository leads there
}

// mayBeWritten reports whether Setup could change a module that a file names by its absolute path.
// A vendor folder stands in for the module, and holds go.mod to that path.
func (c *checkout) mayBeWritten(file, folder string) bool {
	isVendored := exists(filepath.Join(filepath.Dir(c.own(file)), "vendor", "modules.txt"))
	isCopy := c.real(folder) != ""
	return c.Setup != "" && !isVendored && !isCopy
}

func (c *checkout) copyModule(ctx context.Context, folder string) error {
	c.modules = append(c.modules, folder)
	// The separator makes the copying follow the folder itself if it is a link.
	return c.supply(ctx, folder+string(filepath.Separator))
}

// asReached returns the path by which go comes to a go.mod or a go.work. If the user
// reaches the package through a link, go takes ".." to mean the folder that holds the link.
func (c *checkout) asReached(file string) string {
	relative, _ := filepath.Rel(resolved(c.dir), file) // it is empty for another disk
	if reached := filepath.Join(c.dir, relative); resolved(reached) == file {
		return reached
	}
	return file
}

// folderNamed returns the real folder that a line of a go.mod or a go.work leads to.
func folderNamed(file, named string) string {
	if !filepath.IsAbs(named) {
		named = filepath.Join(filepath.Dir(file), named)
	}
	return resolved(named)
}

// rewrite replaces a file of the copy, which may be a link to the user's own.
func (c *checkout) rewrite(path string, syntax *modfile.FileSyntax) error {
	if err := c.files.Remove(nameOf(path)); err != nil {
		return err
	}
	return c.files.WriteFile(nameOf(path), modfile.Format(syntax), 0o600)
}

// readModule returns nil for a go.mod that cannot be read, of which go will say more.
func readModule(path string) *modfile.File {
	contents, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	module, _ := modfile.Parse(path, contents, nil)
	return module
}

// borrowModules lets the commit find modules where the working tree does, if no commit says where that is.
func (c *checkout) borrowModules(ctx context.Context) (changed bool) {
	hasWorkspace, hasReplacements := c.borrowWorkspace(ctx), c.borrowReplacements(ctx)
	if !hasWorkspace && !hasReplacements {
		return false
	}
	c.notes = append(c.notes, c.commit+" does not build as it was committed, so it has the go.work and the replace lines that are not committed")
	return true
}

func (c *checkout) borrowWorkspace(ctx context.Context) bool {
	workspace := resolved(c.tree.Workspace)
	if !c.isInWorkingTree(workspace) || exists(c.own(workspace)) {
		return false
	}
	if _, err := (repository{dir: c.root}).committed(ctx, workspace); err == nil {
		return false
	}
	c.tool.env = append(c.tool.env, "GOWORK="+c.own(workspace))
	return c.supply(ctx, workspace, workspace+".sum") == nil
}

func (c *checkout) borrowReplacements(ctx context.Context) (changed bool) {
	path := resolved(c.tree.Module)
	contents, _ := repository{dir: c.root}.committed(ctx, path) // if it is not committed, neither is any of its lines
	committed, _ := modfile.Parse(path, []byte(contents), nil)
	current, old := readModule(path), readModule(c.own(path))
	if committed == nil || current == nil || old == nil {
		return false
	}
	for _, r := range current.Replace {
		isCommitted := slices.ContainsFunc(committed.Replace, func(other *modfile.Replace) bool { return other.Old == r.Old && other.New == r.New })
		if modfile.IsDirectoryPath(r.New.Path) && !isCommitted && !c.canReplace(path, old, r.Old.Path) {
			changed = old.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, "") == nil || changed
		}
	}
	return c.rewrite(path, old.Syntax) == nil && changed
}

// canReplace reports whether the copy's go.mod has a replacement of its own for a module, and one that leads somewhere.
func (c *checkout) canReplace(file string, old *modfile.File, module string) bool {
	return slices.ContainsFunc(old.Replace, func(r *modfile.Replace) bool {
		isThere := r.New.Version != "" || exists(folderNamed(c.own(file), r.New.Path))
		return r.Old.Path == module && isThere
	})
}

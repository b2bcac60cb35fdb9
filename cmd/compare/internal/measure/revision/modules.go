package revision

import (
	"context"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// A go.work or a replace line reaches other modules by relative paths, which
// lead nowhere from a copy in a temporary folder. So each is made absolute: to
// the copy's own module if the commit has it, and otherwise to where it leads
// from the working tree.

// locate returns where the checkout finds the module that a file of the working tree, in dir, names by path.
func (c checkout) locate(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if own, inside := c.own(path); inside && exists(filepath.Join(own, "go.mod")) {
		return own
	}
	return path
}

// linkModules makes the checkout ready to build the package that the working tree
// has in dir. It returns a value for GOWORK, which names a file in out, if any.
func (c checkout) linkModules(ctx context.Context, dir, out string) (string, error) {
	workspace, err := run(ctx, dir, nil, "go", "env", "GOWORK")
	if err != nil {
		return "", err
	}
	if workspace != "" && workspace != "off" {
		return c.copyWorkspace(workspace, filepath.Dir(workspace), out)
	}
	// The commit may have had a go.work that has since been given up.
	if home := c.folderWith("go.work", dir); home != "" && workspace == "" {
		own, _ := c.own(home)
		return c.copyWorkspace(filepath.Join(own, "go.work"), home, out)
	}
	if module := c.folderWith("go.mod", dir); module != "" {
		return "off", c.linkModule(module)
	}
	return "off", nil
}

// folderWith returns the nearest folder from dir up whose counterpart has a file, or "".
func (c checkout) folderWith(file, dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if own, inside := c.own(dir); inside && exists(filepath.Join(own, file)) {
			return dir
		}
	}
	return ""
}

// copyWorkspace writes a go.work, whose paths are relative to home, into out. The
// working tree gets a copy too, since go may write a go.work.sum beside the file.
func (c checkout) copyWorkspace(file, home, out string) (string, error) {
	contents, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	work, err := modfile.ParseWork(file, contents, nil)
	if err != nil {
		return "", err
	}
	var uses []*modfile.Use
	for _, use := range work.Use {
		uses = append(uses, &modfile.Use{Path: c.locate(home, use.Path)})
		if err := c.linkModule(checkout{c.root, c.root}.locate(home, use.Path)); err != nil {
			return "", err
		}
	}
	// The old lines go first, or else a path that was absolute already would be listed twice.
	work.SetUse(nil)
	work.Cleanup()
	work.SetUse(uses)
	if err := c.linkReplacements(work, work.Replace, home); err != nil {
		return "", err
	}
	work.Cleanup()

	copied := filepath.Join(out, "go.work")
	if sums, err := os.ReadFile(file + ".sum"); err == nil {
		if err := os.WriteFile(copied+".sum", sums, 0o600); err != nil {
			return "", err
		}
	}
	return copied, os.WriteFile(copied, modfile.Format(work.Syntax), 0o600)
}

// linkModule rewrites the copy's go.mod of the module that the working tree has in
// dir. The working tree's replacements by folders hold there too, since they are
// often not committed.
func (c checkout) linkModule(dir string) error {
	own, inside := c.own(dir)
	path := filepath.Join(own, "go.mod")
	if !inside || c.top == c.root || !exists(path) {
		return nil
	}
	module, err := readModule(path)
	if err != nil {
		return err
	}
	if err := c.linkReplacements(module, module.Replace, dir); err != nil {
		return err
	}
	if current, err := readModule(filepath.Join(dir, "go.mod")); err == nil {
		if err := c.linkReplacements(module, lackingIn(module, current.Replace), dir); err != nil {
			return err
		}
	}
	module.Cleanup()
	return os.WriteFile(path, modfile.Format(module.Syntax), 0o600)
}

// lackingIn returns the replacements for which a module has none that leads anywhere.
func lackingIn(module *modfile.File, replacements []*modfile.Replace) (lacking []*modfile.Replace) {
	replaced := map[string]bool{}
	for _, r := range module.Replace {
		replaced[r.Old.Path] = r.New.Version != "" || exists(r.New.Path)
	}
	for _, r := range replacements {
		if !replaced[r.Old.Path] {
			lacking = append(lacking, r)
		}
	}
	return lacking
}

func readModule(path string) (*modfile.File, error) {
	contents, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(path, contents, nil)
}

// A replacer is a go.mod or a go.work.
type replacer interface {
	AddReplace(oldPath, oldVersion, newPath, newVersion string) error
}

// linkReplacements writes those that are folders, relative to dir, into a file as absolute paths.
func (c checkout) linkReplacements(file replacer, replacements []*modfile.Replace, dir string) error {
	for _, r := range replacements {
		if !modfile.IsDirectoryPath(r.New.Path) {
			continue
		}
		if err := file.AddReplace(r.Old.Path, r.Old.Version, c.locate(dir, r.New.Path), ""); err != nil {
			return err
		}
	}
	return nil
}

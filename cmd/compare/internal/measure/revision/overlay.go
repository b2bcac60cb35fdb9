package revision

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// An overlay maps each file of the working tree that differs to the commit's
// version of it, and each file that is new to "". It is what go's -overlay takes.
type overlay map[string]string

func (c checkout) overlay(ctx context.Context) (overlay, error) {
	o := overlay{}
	links := map[string]string{} // to folders of the repository
	err := filepath.WalkDir(c.top, func(old string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := c.root + strings.TrimPrefix(old, c.top)
		info, err := os.Stat(old)
		switch {
		case err != nil: // a link that leads out of the repository
		case info.IsDir():
			links[path], _ = filepath.EvalSymlinks(path)
		case !haveSameContents(old, path):
			o[path] = old
		}
		return nil
	})
	if err != nil {
		return nil, err
	}

	current, err := repository{dir: c.root}.files(ctx, "--cached", "--others")
	for _, path := range current {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && c.isHidden(path) {
			o[path] = ""
		}
	}
	for link, target := range links {
		for path, old := range maps.Clone(o) {
			if rest, under := strings.CutPrefix(path, target+string(filepath.Separator)); under && target != "" {
				o[filepath.Join(link, rest)] = old
			}
		}
	}
	return o, err
}

func haveSameContents(a, b string) bool {
	first, errA := os.ReadFile(a)
	second, errB := os.ReadFile(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}

// isHidden reports whether the old side must not see a file of the working tree.
// A new go.work stays, and so do the new modules that it may name.
func (c checkout) isHidden(path string) bool {
	if _, err := os.Lstat(c.own(path)); err == nil || strings.HasPrefix(filepath.Base(path), "go.work") {
		return false
	}
	for dir := filepath.Dir(path); !exists(c.own(dir)); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			return false
		}
	}
	return true
}

func (o overlay) touches(dir string) bool {
	for path := range o {
		if strings.HasPrefix(path, dir+string(filepath.Separator)) {
			return true
		}
	}
	return false
}

// escapesGo reports whether a C compiler or a linker would read a changed file from
// the disk. An overlay holds for them only in a package's own folder.
func (o overlay) escapesGo() bool {
	for path, old := range o {
		isNative := slices.Contains([]string{".h", ".hh", ".hpp", ".inc", ".c", ".cc", ".cpp", ".a", ".syso"}, filepath.Ext(path))
		beside, _ := os.ReadDir(filepath.Dir(path))
		inPackage := slices.ContainsFunc(beside, func(e fs.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" })
		if isNative && old != "" && (!inPackage || filepath.Ext(path) == ".a") {
			return true
		}
	}
	return false
}

func (o overlay) compile(ctx context.Context, dir, out string) (string, error) {
	file := out + ".json"
	encoded, err := json.Marshal(map[string]overlay{"Replace": o})
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(file, encoded, 0o600); err != nil {
		return "", err
	}
	flags := []string{"-overlay", file}
	for path, old := range o {
		// The folder vendor is still on the disk, and go would take it up.
		if old == "" && strings.HasSuffix(path, filepath.Join("vendor", "modules.txt")) {
			flags = append(flags, "-mod=readonly")
		}
	}
	return compile(ctx, dir, out, flags...)
}

// borrowModules lets the commit find modules where the working tree does, since
// a go.work and replacements by folders are often not committed. It reports whether anything changed.
func (o overlay) borrowModules() (changed bool) {
	for path, old := range o {
		switch filepath.Base(path) {
		case "go.work":
			if exists(path) {
				delete(o, path)
				changed = true
			}
		case "go.mod":
			changed = borrowReplacements(path, old) || changed
		}
	}
	return changed
}

// borrowReplacements rewrites the copy's go.mod, which is at old.
func borrowReplacements(path, old string) (changed bool) {
	current, module := readModule(path), readModule(old)
	if current == nil || module == nil {
		return false
	}
	isThere := func(dir string) bool {
		return exists(filepath.Join(filepath.Dir(old), dir)) || (filepath.IsAbs(dir) && exists(dir))
	}
	for _, r := range current.Replace {
		hasOwn := slices.ContainsFunc(module.Replace, func(own *modfile.Replace) bool {
			return own.Old.Path == r.Old.Path && (own.New.Version != "" || isThere(own.New.Path))
		})
		if modfile.IsDirectoryPath(r.New.Path) && !hasOwn {
			changed = module.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, "") == nil || changed
		}
	}
	return changed && os.WriteFile(old, modfile.Format(module.Syntax), 0o600) == nil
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

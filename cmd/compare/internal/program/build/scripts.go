package build

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const mostImports = 200

// placeScript copies the source into the build folder.
func (b *builder) placeScript(name string) (string, error) {
	b.Scripts = map[string]string{name: copyOf(name, b.Code)}
	b.rename(name, filepath.Base(b.Name)) // some messages give no folder
	return b.place(name, b.Scripts[name])
}

// placeImports copies the files that a script imports, by their paths from its folder.
// One that lies above that folder is copied only for each run.
func (b *builder) placeImports(files map[string]string) error {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		b.Scripts[path] = copyOf(path, files[path])
		if original := filepath.Join(filepath.Dir(b.original), path); original != b.original {
			b.Imports = append(b.Imports, original)
		}
		if !filepath.IsLocal(path) {
			continue
		}
		if err := WriteUnder(b.Dir(), path, b.Scripts[path]); err != nil {
			return err
		}
	}
	return nil
}

func copyOf(path, code string) string {
	if filepath.Ext(path) == ".py" {
		return codingLine.ReplaceAllString(code, "$1")
	}
	return code
}

// importsOf returns the user's files that a script imports, for a caller that does
// not build it. Without a Python that works, a Python script has none.
func importsOf(ctx context.Context, script, code string) map[string]string {
	if !strings.EqualFold(filepath.Ext(script), ".py") {
		return nodeImports(script, code)
	}
	for _, python := range slices.Concat(cpython.commands, pypy.commands) {
		if imports, err := askPython(ctx, python, script, code); err == nil {
			delete(imports.files, filepath.Base(script))
			return imports.files
		}
	}
	return nil
}

// linkTarget returns the file that a link leads to, and any other file as it is.
func linkTarget(file string) string {
	if _, err := os.Readlink(file); err != nil {
		return file
	}
	target, _ := filepath.EvalSymlinks(file)
	return cmp.Or(target, file)
}

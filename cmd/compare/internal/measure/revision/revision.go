// Package revision builds the test binary of a Go package twice: in the working
// tree, and in a copy of a git commit. It leaves no trace in the repository.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Binary is the tests of a package at one revision.
type Binary struct {
	Revision string   // a short commit id, or Tree
	Path     string   // empty if the package is missing there, or has no tests
	Dir      string   // where it runs
	Env      []string // its environment
	Flags    []string // what go test would pass on to it from GOFLAGS
	Notes    []string // on what had to be changed to build it
}

// Tree is what the working tree is called among revisions.
const Tree = "tree"

// Build builds a package, given as a folder or an import path, into temp. It
// returns the revision's binary and then the working tree's.
func Build(ctx context.Context, revision, pkg, temp string) ([2]Binary, error) {
	dir, err := packageDir(ctx, pkg)
	if err != nil {
		return [2]Binary{}, err
	}
	root, err := Root(ctx, dir)
	if err != nil {
		return [2]Binary{}, err
	}
	commit, err := resolve(ctx, root, revision)
	if err != nil {
		return [2]Binary{}, err
	}

	// The working tree goes first, since its errors are the ones that the user can mend.
	tree, err := buildTree(ctx, dir, temp)
	if err != nil {
		return [2]Binary{}, fmt.Errorf("cannot build the working tree: %w", err)
	}
	old, err := buildCommit(ctx, root, commit, dir, temp)
	if err != nil {
		return [2]Binary{}, fmt.Errorf("cannot build %s: %w", revision, err)
	}
	s, err := goTool{dir: dir}.settings(ctx)
	old.Flags, tree.Flags = s.testFlags(), s.testFlags()
	return [2]Binary{old, tree}, err
}

func buildTree(ctx context.Context, dir, temp string) (Binary, error) {
	tree, tool := Binary{Revision: Tree, Dir: dir, Env: repository{dir: dir}.environment()}, goTool{dir: dir}
	if !hasTests(dir) {
		return tree, nil
	}
	packages, err := tool.packages(ctx)
	if err != nil {
		return tree, err
	}
	tree.Path, err = tool.compile(ctx, packages, filepath.Join(temp, "new.exe"))
	return tree, err
}

func buildCommit(ctx context.Context, root, commit, dir, temp string) (Binary, error) {
	c, err := newCheckout(ctx, root, dir, temp)
	if err != nil {
		return Binary{}, err
	}
	defer c.close()
	old := Binary{Revision: commit, Dir: c.tool.dir, Env: repository{dir: c.tool.dir, isOther: true}.environment()}
	unfetched, err := repository{dir: root}.checkOut(ctx, commit, c.own(root))
	if err != nil || !hasTests(old.Dir) {
		return old, err
	}
	for _, path := range unfetched {
		old.Notes = append(old.Notes, fmt.Sprintf("%s lacks its submodule %s, which was never fetched", commit, path))
	}
	if err := c.supplyUncommitted(ctx); err != nil {
		return old, err
	}

	out := filepath.Join(temp, "old.exe")
	var firstErr error
	if old.Path, firstErr = c.compile(ctx, out); firstErr == nil {
		return old, nil
	}
	// What the working tree has supplied may not suit the old code, or may not be enough.
	notes := old.Notes
	for _, remedy := range []struct {
		apply func(context.Context) (changed bool)
		note  string
	}{
		{c.dropVendor, "%s is built without the vendor folder that git ignores, which does not suit it"},
		{c.borrowModules, "%s does not build as it was committed, so it has the go.work and the replace lines that are not committed"},
		{c.dropSources, "%s is built without the Go files that git ignores in its packages, which do not suit it"},
	} {
		if !remedy.apply(ctx) {
			continue
		}
		old.Notes = append(old.Notes, fmt.Sprintf(remedy.note, commit))
		if old.Path, err = c.compile(ctx, out); err == nil {
			return old, nil
		}
	}
	for _, note := range notes {
		firstErr = fmt.Errorf("%w; %s", firstErr, note)
	}
	return old, firstErr
}

func command(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	return cmd
}

// output returns what a command printed, and puts what it complained of into any error.
func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %s", cmd.Args[0], strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	return strings.TrimRight(string(out), "\r\n"), err
}

func packageDir(ctx context.Context, pkg string) (string, error) {
	dir := pkg
	if info, err := os.Stat(pkg); err != nil || !info.IsDir() {
		dir, err = goTool{}.run(ctx, "list", "-find", "-f", "{{.Dir}}", "--", pkg)
		if err != nil {
			return "", fmt.Errorf("cannot find the package %s: %w", pkg, err)
		}
	}
	if dir == "" || strings.Contains(dir, "\n") {
		return "", fmt.Errorf("%s is not one package: give --pkg the folder that holds the benchmarks", pkg)
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func hasTests(dir string) bool {
	entries, _ := os.ReadDir(dir) // a folder that is missing has none
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "_test.go") {
			return true
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// isWithin reports whether path is dir, or lies under it.
func isWithin(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// resolved follows the links of a path. It returns a path that does not exist as it is.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

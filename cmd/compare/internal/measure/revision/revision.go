// Package revision builds the test binary of a Go package, both in the working
// tree and at a git revision, and leaves no trace in the repository.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Binary is the tests of a package at one revision.
type Binary struct {
	Revision string // a short commit id, or Tree
	Path     string // empty if the package is missing there, or has no tests
	Dir      string // where it runs
	OwnDir   string // for an old revision, the package's folder with that revision's data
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
	tree := Binary{Revision: Tree, Dir: dir}
	if hasTests(dir) {
		if tree.Path, err = compile(ctx, dir, filepath.Join(temp, "new.exe")); err != nil {
			return [2]Binary{}, fmt.Errorf("cannot build the working tree: %w", err)
		}
	}
	old, err := buildOld(ctx, newCheckout(root, temp), commit, dir)
	if err != nil {
		return [2]Binary{}, fmt.Errorf("cannot build %s: %w", revision, err)
	}
	return [2]Binary{old, tree}, nil
}

// buildOld builds in place, with an overlay that shows go the commit's files. So
// whatever else the build needs is where the working tree has it.
func buildOld(ctx context.Context, c checkout, commit, dir string) (Binary, error) {
	if err := extract(ctx, repository{dir: c.root}, commit, c.top); err != nil {
		return Binary{}, err
	}
	old := Binary{Revision: commit, Dir: dir, OwnDir: c.own(dir)}
	if !hasTests(old.OwnDir) {
		return old, nil
	}
	changes, err := c.overlay(ctx)
	if err != nil {
		return old, err
	}
	c.linkSurroundings(ctx)
	if changes.touches(filepath.Join(dir, "testdata")) {
		old.Dir = old.OwnDir
	}

	out := filepath.Join(c.temp, "old.exe")
	if changes.escapesGo() {
		old.Path, err = compile(ctx, old.OwnDir, out)
		return old, err
	}
	old.Path, err = changes.compile(ctx, dir, out)
	if err != nil && changes.borrowModules() {
		old.Path, err = changes.compile(ctx, dir, out)
	}
	if err != nil {
		// A file that git ignores may not suit the old code, and the copy has no such source.
		if path, copyErr := compile(ctx, old.OwnDir, out); copyErr == nil {
			old.Path, err = path, nil
		}
	}
	return old, err
}

// compile returns out, or "" if build constraints have left out every test.
func compile(ctx context.Context, dir, out string, flags ...string) (string, error) {
	args := slices.Concat([]string{"test", "-c", "-buildvcs=false", "-vet=off", "-o", out}, flags, []string{"."})
	if _, err := output(command(ctx, dir, "go", args...)); err != nil || !exists(out) {
		return "", err
	}
	return out, nil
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
		dir, err = output(command(ctx, "", "go", "list", "-find", "-f", "{{.Dir}}", "--", pkg))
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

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
	"strings"
)

// A Binary is the tests of a package at one revision.
type Binary struct {
	Revision string // a short commit id, or Tree
	Path     string // empty if the package is missing there, or has no tests
	Dir      string // where it runs
}

// Tree is what the working tree is called among revisions.
const Tree = "tree"

// Root returns the top folder of the repository that dir is in.
func Root(ctx context.Context, dir string) (string, error) {
	top, err := run(ctx, dir, nil, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return "", fmt.Errorf("--against works in a git repository: %w", err)
	}
	return filepath.EvalSymlinks(top)
}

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
	commit, err := run(ctx, root, nil, "git", "rev-parse", "--short", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return [2]Binary{}, fmt.Errorf("%q is no revision of %s", revision, root)
	}
	old := checkout{root: root, top: filepath.Join(temp, "source")}
	if err := old.extract(ctx, commit, filepath.Join(temp, "index")); err != nil {
		return [2]Binary{}, err
	}

	tree := checkout{root: root, top: root}
	binaries := [2]Binary{{Revision: commit}, {Revision: Tree}}
	// The working tree goes first, since its errors are the ones that the user can mend.
	if err := tree.build(ctx, dir, filepath.Join(temp, "new"), &binaries[1]); err != nil {
		return binaries, fmt.Errorf("cannot build the working tree: %w", err)
	}
	if err := old.build(ctx, dir, filepath.Join(temp, "old"), &binaries[0]); err != nil {
		return binaries, fmt.Errorf("cannot build %s: %w", revision, err)
	}
	return binaries, nil
}

func packageDir(ctx context.Context, pkg string) (string, error) {
	dir := pkg
	if info, err := os.Stat(pkg); err != nil || !info.IsDir() {
		dir, err = run(ctx, "", nil, "go", "list", "-find", "-f", "{{.Dir}}", "--", pkg)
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

// A checkout is the files of a repository under some top folder: the working
// tree itself, or a copy of a commit.
type checkout struct{ root, top string }

// extract uses an index of its own, so that the repository's is left alone.
func (c checkout) extract(ctx context.Context, commit, index string) error {
	env := []string{"GIT_INDEX_FILE=" + index}
	if _, err := run(ctx, c.root, env, "git", "-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", commit); err != nil {
		return err
	}
	_, err := run(ctx, c.root, env, "git", "checkout-index", "--all", "--prefix="+filepath.ToSlash(c.top)+"/")
	return err
}

// own returns the checkout's counterpart of a path, or false if that lies outside the repository.
func (c checkout) own(path string) (string, bool) {
	relative, err := filepath.Rel(c.root, path)
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	return filepath.Join(c.top, relative), true
}

// build fills in a binary of the package that the working tree has in dir.
func (c checkout) build(ctx context.Context, dir, out string, binary *Binary) error {
	binary.Dir, _ = c.own(dir)
	if !hasTests(binary.Dir) {
		return nil
	}
	if err := os.Mkdir(out, 0o700); err != nil {
		return err
	}
	workspace, err := c.linkModules(ctx, dir, out)
	if err != nil {
		return err
	}
	path := filepath.Join(out, "test.exe")
	// With these flags the same code gives the same binary, wherever it lies.
	if _, err := run(ctx, binary.Dir, []string{"GOWORK=" + workspace}, "go", "test", "-c", "-trimpath", "-buildvcs=false", "-vet=off", "-o", path, "."); err != nil {
		return err
	}
	if exists(path) { // build constraints may have left out every test
		binary.Path = path
	}
	return nil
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

// run returns a command's output, and puts what it said into any error.
func run(ctx context.Context, dir string, env []string, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %s", name, strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	return strings.TrimSpace(string(out)), err
}

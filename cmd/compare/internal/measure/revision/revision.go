// Package revision builds the test binary of a Go package twice: in the working
// tree, and in a copy of a git commit. It leaves no trace in the repository.
//
// The copy is built from its commit. The files that git ignores may be products of
// today's code, so it gets them only afterwards, as data for the run.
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

// A Request says what to build.
type Request struct {
	Revision string
	Package  string // a folder or an import path
	Setup    string // a command that prepares the copy for its build, or empty
	Temp     string // an empty folder for the copy and the binaries

	// Copying, if set, is told now and then how far the copying of ignored files has come.
	Copying func(status string)
}

// Build returns the revision's binary and then the working tree's.
func Build(ctx context.Context, r Request) ([2]Binary, error) {
	dir, err := packageDir(ctx, r.Package)
	if err != nil {
		return [2]Binary{}, err
	}
	root, err := Root(ctx, dir)
	if err != nil {
		return [2]Binary{}, err
	}
	commit, err := resolve(ctx, root, r.Revision)
	if err != nil {
		return [2]Binary{}, err
	}
	c, err := newCheckout(ctx, r, root, dir, commit)
	if err != nil {
		return [2]Binary{}, err
	}
	defer c.close()
	if err := c.findIgnored(ctx); err != nil {
		return [2]Binary{}, err
	}

	// The working tree goes first, since its errors are the ones that the user can mend.
	tree, err := c.buildTree(ctx)
	if err != nil {
		return [2]Binary{}, err
	}
	old, err := c.buildCommit(ctx)
	if err != nil {
		return [2]Binary{}, fmt.Errorf("cannot build %s: %w", r.Revision, err)
	}
	return [2]Binary{old, tree}, nil
}

func (c *checkout) buildTree(ctx context.Context) (Binary, error) {
	tree := Binary{Revision: Tree, Dir: c.dir, Env: repository{dir: c.dir}.environment(), Flags: c.tree.testFlags()}
	if !hasTests(c.dir) {
		return tree, nil
	}
	tool := goTool{dir: c.dir}
	packages, err := tool.packages(ctx)
	if refusal := c.refuseIgnoredCode(packages); refusal != nil {
		return tree, refusal
	}
	if err == nil {
		tree.Path, err = tool.compile(ctx, packages, filepath.Join(c.Temp, "new.exe"))
	}
	if err != nil {
		return tree, fmt.Errorf("cannot build the working tree: %w", err)
	}
	return tree, nil
}

func (c *checkout) buildCommit(ctx context.Context) (Binary, error) {
	unfetched, err := repository{dir: c.root}.checkOut(ctx, c.commit, c.own(c.root))
	if err != nil {
		return Binary{}, err
	}
	if err := c.supplyForBuild(ctx); err != nil {
		return Binary{}, err
	}
	if err := c.runSetup(ctx); err != nil {
		return Binary{}, err
	}
	old := Binary{Revision: c.commit, Dir: c.tool.dir, Env: repository{dir: c.tool.dir, isOther: true}.environment(), Flags: c.tree.testFlags()}
	if !hasTests(old.Dir) {
		return old, nil
	}

	for _, path := range unfetched {
		old.Notes = append(old.Notes, fmt.Sprintf("%s lacks its submodule %s, which was never fetched", c.commit, path))
	}
	old.Path, err = c.compileWithRemedies(ctx)
	if err != nil {
		return old, c.explainFailedBuild(err, old.Notes)
	}
	old.Notes = append(old.Notes, c.notes...)
	return old, c.copy(ctx, c.ignored, c.Copying)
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
	return filepath.Abs(dir) // links stay, since go finds a module's neighbours by the path that it is given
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

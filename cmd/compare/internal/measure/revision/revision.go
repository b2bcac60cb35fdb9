// Package revision builds the test binary of a Go package twice: in the working
// tree, and in a copy of a git commit. It leaves no trace in the repository.
//
// The copy is a fresh clone with its modules. The files that git ignores may be products
// of today's code, so it gets them only if the Setup is "true", and only after its build.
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
	Notes    []string // on how it was built, and what it was given

	checkout *checkout // nil for the working tree
}

// Tree is what the working tree is called among revisions.
const Tree = "tree"

// A Request says what to build.
type Request struct {
	Revision string
	Package  string // a folder or an import path
	Setup    string // a command that prepares the copy for its build, or empty
	Temp     string // an empty folder for the copy and the binaries

	// Copying, if set, is told now and then how far a long copying has come.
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
	return c.buildBoth(ctx)
}

func (c *checkout) buildBoth(ctx context.Context) ([2]Binary, error) {
	if err := c.refuseSettings(ctx, goSettings); err != nil {
		return [2]Binary{}, err
	}
	data, err := c.ignoredData(ctx)
	if err != nil {
		return [2]Binary{}, err
	}
	if err := c.clone(ctx); err != nil {
		return [2]Binary{}, fmt.Errorf("cannot build %s: %w", c.Revision, err)
	}
	// The working tree goes first, since its errors are the ones that the user can mend.
	tree, err := c.buildTree(ctx)
	if err != nil {
		return [2]Binary{}, err
	}
	old, err := c.buildCommit(ctx)
	if err != nil {
		return [2]Binary{}, fmt.Errorf("cannot build %s: %w", c.Revision, err)
	}
	if err := c.give(ctx, data); err != nil {
		return [2]Binary{}, err
	}
	old.Env = c.environment() // only now does the copy have all its paths
	return [2]Binary{old, tree}, nil
}

// clone fills the copy with the commit, and with what says where its modules are.
func (c *checkout) clone(ctx context.Context) (err error) {
	c.unfetched, err = repository{dir: c.root}.checkOut(ctx, c.commit, c.own(c.root))
	if err != nil {
		return err
	}
	if err := c.confineLinks(); err != nil {
		return err
	}
	return c.supplyForBuild(ctx)
}

func (c *checkout) buildTree(ctx context.Context) (Binary, error) {
	tree := Binary{Revision: Tree, Dir: c.dir, Env: repository{dir: c.dir}.environment(), Flags: c.tree.testFlags()}
	if !hasTests(c.dir) {
		return tree, nil
	}
	tool := goTool{dir: c.dir}
	packages, err := tool.packages(ctx)
	c.sources = withLinks(c.sourcesOf(packages))
	if refusal := c.refuseLackingSources(ctx); refusal != nil {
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

// sourcesOf leaves out a vendor folder that the commit does not share, since that only repeats what go.mod says.
func (c *checkout) sourcesOf(packages []goPackage) (paths []string) {
	for _, p := range packages {
		vendor, mayBeVendored := strings.CutSuffix(resolved(p.Dir), filepath.FromSlash(p.path()))
		isVendored := mayBeVendored && (c.isIgnoredVendor(vendor) || c.lacks(filepath.Join(vendor, "modules.txt")))
		if !isVendored {
			paths = append(paths, p.files()...)
		}
	}
	return paths
}

func (c *checkout) buildCommit(ctx context.Context) (old Binary, err error) {
	if err := c.runSetup(ctx); err != nil {
		return old, err
	}
	// Only now, since Setup would write through these links to the user's files.
	c.linkSurroundings(filepath.VolumeName(c.root) + string(filepath.Separator))

	old = Binary{Revision: c.commit, Dir: c.tool.dir, Flags: c.tree.testFlags(), checkout: c}
	if warning := warningOf(ctx, c.root, c.Revision); warning != "" {
		old.Notes = append(old.Notes, fmt.Sprintf("git takes %s to be %s, and says: %s", c.Revision, c.commit, warning))
	}
	if !hasTests(old.Dir) {
		return old, nil
	}

	for _, path := range c.unfetched {
		old.Notes = append(old.Notes, fmt.Sprintf("%s lacks its submodule %s, which was never fetched", c.commit, path))
	}
	old.Path, err = c.compileWithRemedies(ctx)
	if refusal := c.refuseSettings(ctx, cgoSettings); refusal != nil && c.hasCgo(ctx) {
		return old, refusal
	}
	lacking, _ := c.lackingAmong(ctx, c.sources) // if the commit's rules cannot be read, today's serve
	if err != nil {
		return old, c.explainFailedBuild(err, old.Notes, lacking)
	}
	if len(lacking) > 0 {
		old.Notes = append(old.Notes, fmt.Sprintf("%s is built without these sources of today's build, which git ignores now or ignored then: %s", c.commit, listOf(lacking)))
	}
	old.Notes = append(old.Notes, c.notes...)
	return old, nil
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

func packageDir(ctx context.Context, pkg string) (dir string, err error) {
	dir = pkg
	if !isFolder(pkg) {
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

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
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

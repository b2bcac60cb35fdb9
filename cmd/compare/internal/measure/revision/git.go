package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A repository is a place in which git is run.
type repository struct {
	dir         string
	env         []string
	isSubmodule bool
}

// git leaves out the variables that git sets for a hook. GIT_DIR by itself would
// make any folder the top of the working tree. With GIT_WORK_TREE, it is the user's own.
func (r repository) git(ctx context.Context, args ...string) (string, error) {
	dropped := []string{"GIT_INDEX_FILE", "GIT_PREFIX"}
	if r.isSubmodule || os.Getenv("GIT_WORK_TREE") == "" {
		dropped = append(dropped, "GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE")
	}
	cmd := command(ctx, r.dir, "git", args...)
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(dropped, name)
	})
	cmd.Env = append(cmd.Env, r.env...)
	return output(cmd)
}

// list runs a command that ends each of its records with a zero byte.
func (r repository) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.git(ctx, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// Root returns the top folder of the repository that dir is in.
func Root(ctx context.Context, dir string) (string, error) {
	top, err := repository{dir: dir}.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", fmt.Errorf("--against works in a git repository: %w", err)
	}
	return filepath.EvalSymlinks(top)
}

// resolve returns the short id of a revision's commit.
func resolve(ctx context.Context, root, revision string) (string, error) {
	r := repository{dir: root}
	commit, err := r.git(ctx, "rev-parse", "--short", "--verify", "--end-of-options", revision+"^{commit}")
	if err == nil {
		return commit, nil
	}
	if shallow, _ := r.git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "", fmt.Errorf("%q is no revision of %s, which is a shallow clone: fetch more, as with git fetch --unshallow", revision, root)
	}
	return "", fmt.Errorf("%q is no revision of %s", revision, root)
}

// extract writes the files of a commit, and of its submodules, under top. It uses
// an index of its own, so that the repository's is left alone.
func extract(ctx context.Context, r repository, commit, top string) error {
	scratch, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r.env = append(r.env, "GIT_INDEX_FILE="+filepath.Join(scratch, "index"))
	if _, err := r.git(ctx, "-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", "--no-recurse-submodules", commit); err != nil {
		return err
	}
	if _, err := r.git(ctx, "checkout-index", "--all", "--prefix="+filepath.ToSlash(top)+"/"); err != nil {
		return err
	}
	entries, err := r.list(ctx, "ls-files", "-z", "--stage")
	for _, entry := range entries {
		head, path, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(head); fields[0] == submoduleMode {
			err = errors.Join(err, extractSubmodule(ctx, r, path, fields[1], filepath.Join(top, path)))
		}
	}
	return err
}

const submoduleMode = "160000"

func extractSubmodule(ctx context.Context, parent repository, path, commit, top string) error {
	sub := repository{dir: filepath.Join(parent.dir, path), isSubmodule: true}
	if !exists(filepath.Join(sub.dir, ".git")) {
		// Git keeps the history of a submodule that has been removed.
		kept, err := parent.git(ctx, "rev-parse", "--path-format=absolute", "--git-path", "modules/"+path)
		if err != nil || !exists(kept) {
			return err // it was never fetched, so the working tree lacks it too
		}
		sub.dir, sub.env = top, []string{"GIT_DIR=" + kept, "GIT_WORK_TREE=" + top}
	}
	if err := extract(ctx, sub, commit, top); err != nil {
		return fmt.Errorf("the submodule %s lacks the commit %.7s, so fetch more of it: %w", path, commit, err)
	}
	return nil
}

// files returns the paths that git ls-files lists with some flags, in a repository and its submodules.
func (r repository) files(ctx context.Context, flags ...string) (paths []string, err error) {
	listed, err := r.list(ctx, append([]string{"ls-files", "-z", "--exclude-standard"}, flags...)...)
	if err != nil {
		return nil, err
	}
	for _, path := range listed {
		paths = append(paths, filepath.Join(r.dir, path))
	}
	entries, err := r.list(ctx, "ls-files", "-z", "--stage")
	for _, entry := range entries {
		_, path, _ := strings.Cut(entry, "\t")
		sub := repository{dir: filepath.Join(r.dir, path), isSubmodule: true}
		if strings.HasPrefix(entry, submoduleMode) && exists(filepath.Join(sub.dir, ".git")) {
			inside, subErr := sub.files(ctx, flags...)
			paths, err = append(paths, inside...), errors.Join(err, subErr)
		}
	}
	return paths, err
}

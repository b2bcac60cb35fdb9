package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yutdiff/yutdiff/internal/text"
)

// A repository is a place in which git is run.
type repository struct {
	dir     string
	env     []string
	isOther bool // it is not the one that the user's GIT_DIR speaks of
}

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := command(ctx, r.dir, "git", args...)
	cmd.Env = r.environment()
	return cmd
}

func (r repository) git(ctx context.Context, args ...string) (string, error) {
	return output(r.command(ctx, args...))
}

// environment is ours for a process in r.dir, less the variables that git sets for a hook.
// GIT_DIR by itself would make any folder the top of the working tree. With GIT_WORK_TREE it
// is the user's own choice, so both stay, as paths that hold in any folder.
func (r repository) environment() (env []string) {
	keepsPlace := !r.isOther && os.Getenv("GIT_WORK_TREE") != ""
	for _, variable := range (&exec.Cmd{Dir: r.dir}).Environ() { // which sets PWD
		switch name, value, _ := strings.Cut(variable, "="); name {
		case "GIT_INDEX_FILE", "GIT_PREFIX":
		case "GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE":
			if absolute, err := filepath.Abs(resolved(value)); keepsPlace && err == nil {
				env = append(env, name+"="+absolute)
			}
		default:
			env = append(env, variable)
		}
	}
	return append(env, r.env...)
}

// list runs a command that ends each of its records with a zero byte.
func (r repository) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.git(ctx, args...)
	return records(out), err
}

func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// Root returns the top folder of the repository that dir is in.
func Root(ctx context.Context, dir string) (string, error) {
	top, err := repository{dir: dir}.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", fmt.Errorf("--against works in a git repository: %w", err)
	}
	return filepath.EvalSymlinks(top)
}

// revisionRange matches A..B and A...B, where a missing end means HEAD. No name of a branch has two dots in a row.
var revisionRange = regexp.MustCompile(`^([^:]*?)\.{2,3}([^:]*)$`)

// resolve returns the short id of a revision's commit.
func resolve(ctx context.Context, root, revision string) (string, error) {
	r := repository{dir: root}
	// This takes two steps, since in a revision such as ":/words" a suffix would be more words.
	object, _ := r.git(ctx, "rev-parse", "--verify", revision) // it is empty after an error
	commit, err := r.git(ctx, "rev-parse", "--short", "--verify", object+"^{commit}")
	isOptionOrRange := strings.HasPrefix(revision, "-") || strings.HasPrefix(commit, "^")
	if err == nil && !isOptionOrRange {
		return commit, nil
	}
	if ends := revisionRange.FindStringSubmatch(revision); ends != nil {
		mergeBase := text.Command("git", "merge-base", cmp.Or(ends[1], "HEAD"), cmp.Or(ends[2], "HEAD"))
		return "", fmt.Errorf(`%q is a range, and --against takes one commit. For the one at which the two part, give --against "$(%s)"`, revision, mergeBase)
	}
	if shallow, _ := r.git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "", fmt.Errorf("%q is no revision of %s, which is a shallow clone: fetch more, as with git fetch --unshallow", revision, root)
	}
	return "", fmt.Errorf("%q is no revision of %s", revision, root)
}

// warningOf returns what git says of a revision as it reads it, such as that a branch and a tag have its name.
func warningOf(ctx context.Context, root, revision string) string {
	var said strings.Builder
	cmd := repository{dir: root}.command(ctx, "rev-parse", "--verify", revision)
	cmd.Stderr = &said
	_ = cmd.Run() // resolve has reported any error
	return strings.Join(strings.Fields(said.String()), " ")
}

// committed returns a file as HEAD has it.
func (r repository) committed(ctx context.Context, path string) (string, error) {
	relative, err := filepath.Rel(r.dir, path)
	if err != nil {
		return "", err
	}
	return r.git(ctx, "cat-file", "blob", "HEAD:"+filepath.ToSlash(relative))
}

// A submodule is an entry of an index.
type submodule struct{ path, commit string }

func (r repository) submodules(ctx context.Context) (found []submodule, err error) {
	const submoduleMode = "160000"
	entries, err := r.list(ctx, "ls-files", "-z", "--stage")
	for _, entry := range entries {
		head, path, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(head); fields[0] == submoduleMode {
			found = append(found, submodule{path, fields[1]})
		}
	}
	return found, err
}

// inside returns the repository of a submodule, if that is checked out.
func (r repository) inside(path string) (sub repository, isThere bool) {
	sub = repository{dir: filepath.Join(r.dir, path), isOther: true}
	return sub, exists(filepath.Join(sub.dir, ".git"))
}

// ignored returns the files and folders that git ignores, in a repository and its submodules.
// It asks git status, since ls-files --directory of git 2.30 skips a folder that has no tracked file.
func (r repository) ignored(ctx context.Context) (paths []string, err error) {
	entries, err := r.list(ctx, "--no-optional-locks", "status", "--porcelain", "-z",
		"--ignored=matching", "--untracked-files=normal", "--no-renames", "--ignore-submodules=all")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if path, isIgnored := strings.CutPrefix(entry, "!! "); isIgnored {
			paths = append(paths, filepath.Join(r.dir, path))
		}
	}
	submodules, err := r.submodules(ctx)
	for _, s := range submodules {
		if sub, isThere := r.inside(s.path); isThere {
			inside, subErr := sub.ignored(ctx)
			paths = append(paths, inside...)
			err = errors.Join(err, subErr)
		}
	}
	return distinct(paths), err
}

// checkIgnore returns those of some paths that the repository's rules ignore. They need not exist.
func (r repository) checkIgnore(ctx context.Context, paths []string) ([]string, error) {
	const noneIgnored = 1
	cmd := r.command(ctx, "check-ignore", "-z", "--stdin", "--no-index")
	cmd.Stdin = strings.NewReader(strings.Join(paths, "\x00"))
	out, err := output(cmd)
	if cmd.ProcessState.ExitCode() == noneIgnored {
		return nil, nil
	}
	return records(out), err
}

package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// checkOut makes a repository at top that has the files of a commit, and of its
// submodules. It returns the submodules that were never fetched, and so stay empty.
//
// Unlike git clone, it uses the filters of the user's repository, and works for a shallow one.
func (r repository) checkOut(ctx context.Context, commit, top string) (unfetched []string, err error) {
	facts, err := r.git(ctx, "rev-parse", "--absolute-git-dir", "--git-path", "objects", "--show-object-format", commit+"^{commit}")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(facts, "\n")
	gitDir, objects, format, commit := lines[0], lines[1], lines[2], lines[3]
	if !filepath.IsAbs(objects) {
		objects = filepath.Join(r.dir, objects)
	}

	// A benchmark may ask git for the top folder, so the copy is a repository too.
	maker := repository{isOther: true, env: []string{"GIT_DEFAULT_HASH=" + format}}
	if _, err := maker.git(ctx, "init", "--quiet", "--template=", top); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(top, ".git", "objects", "info", "alternates"), []byte(objects+"\n"), 0o600); err != nil {
		return nil, err
	}
	if _, err := (repository{dir: top, isOther: true}).git(ctx, "-c", "core.hooksPath="+os.DevNull, "update-ref", "--no-deref", "HEAD", commit); err != nil {
		return nil, err
	}

	// The user's repository writes the files, but into the copy, and with the copy's index.
	writer := openedAt(gitDir, top)
	writer.env = append(writer.env, "GIT_INDEX_FILE="+filepath.Join(top, ".git", "index"))
	settings := append(writer.requireFilters(ctx), "-c", "core.splitIndex=false", "-c", "core.fsmonitor=", "-c", "core.hooksPath="+os.DevNull)
	_, err = writer.git(ctx, append(settings, "read-tree", "--reset", "-u", "--no-sparse-checkout", "--no-recurse-submodules", commit)...)
	if err != nil {
		return nil, err
	}

	submodules, err := writer.submodules(ctx)
	for _, s := range submodules {
		missing, subErr := r.checkOutSubmodule(ctx, s, gitDir, top)
		unfetched = append(unfetched, missing...)
		err = errors.Join(err, subErr)
	}
	return unfetched, err
}

// requireFilters returns the options under which a smudge filter that fails is an error.
// Otherwise git writes the file unfiltered, and the old side would run on other data.
func (r repository) requireFilters(ctx context.Context) (options []string) {
	keys, _ := r.list(ctx, "config", "-z", "--name-only", "--get-regexp", `^filter\..*\.(smudge|process)$`) // it fails if there are none
	for _, key := range keys {
		filter := key[:strings.LastIndex(key, ".")]
		options = append(options, "-c", filter+".required=true")
	}
	return options
}

// openedAt returns the repository that is kept in gitDir, with another folder as its working tree.
func openedAt(gitDir, top string) repository {
	return repository{dir: top, isOther: true, env: []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + top}}
}

// checkOutSubmodule looks for the commit wherever the submodule may be now, since it may have been moved or removed.
func (r repository) checkOutSubmodule(ctx context.Context, s submodule, gitDir, parentTop string) (unfetched []string, err error) {
	top := filepath.Join(parentTop, s.path)
	var places []repository
	if kept := filepath.Join(gitDir, "modules", submoduleName(ctx, parentTop, s.path)); exists(kept) {
		places = append(places, openedAt(kept, top))
	}
	wasFetched := len(places) > 0
	current, _ := r.submodules(ctx) // without them, the commit is looked for in fewer places
	for _, other := range current {
		if sub, isThere := r.inside(other.path); isThere {
			places = append([]repository{sub}, places...)
			wasFetched = wasFetched || other.path == s.path
		}
	}
	for _, place := range places {
		if _, err := place.git(ctx, "cat-file", "-e", s.commit); err == nil {
			return place.checkOut(ctx, s.commit, top)
		}
	}
	if wasFetched {
		return nil, fmt.Errorf("the submodule %s lacks the commit %.7s, so fetch more of it", s.path, s.commit)
	}
	return []string{s.path}, nil
}

// submoduleName returns the name under which git keeps the history of the submodule at a path.
func submoduleName(ctx context.Context, top, path string) string {
	entries, _ := repository{dir: top, isOther: true}.list(ctx, "config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	for _, entry := range entries {
		if key, value, _ := strings.Cut(entry, "\n"); value == path {
			return strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		}
	}
	return path
}

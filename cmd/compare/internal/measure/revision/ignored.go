package revision

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/text"
)

// mostCopiedGB limits what is copied for the old side.
const mostCopiedGB = 10

// givesIgnoredFiles reports whether the user has said that today's ignored files suit both sides.
func (c *checkout) givesIgnoredFiles() bool { return c.Setup == idleCommand() }

// ignoredData lists what the copy gets after its build.
func (c *checkout) ignoredData(ctx context.Context) ([]userFile, error) {
	if !c.givesIgnoredFiles() {
		return nil, nil
	}
	files := c.walk(ctx, c.ignored)
	if size := sizeOf(files); size > mostCopiedGB<<30 {
		return nil, fmt.Errorf("git ignores %s of files here, and --setup %s gives the old side a copy of at most %d GB. The largest folders are %s. Commit your changes, and compare in a clean worktree, which this makes: %s",
			text.Bytes(float64(size)), c.Setup, mostCopiedGB, largestFolders(files), text.Command("git", "worktree", "add", "--detach", c.root+"-clean"))
	}
	return files, ctx.Err()
}

// give copies those of today's ignored files that the copy lacks.
func (c *checkout) give(ctx context.Context, data []userFile) error {
	for _, f := range data {
		if c.lacks(f.path) {
			c.given = append(c.given, f.path)
		}
	}
	slices.Sort(c.given)
	return c.copy(ctx, data)
}

// NoteGiven adds a note if the old side was given files of the working tree, and names those among some opened files.
func (old *Binary) NoteGiven(opened []string) {
	c := old.checkout
	if len(c.given) == 0 {
		return
	}
	note := c.commit + " was given today's files that git ignores, so a slowdown in any code that makes them would pass"
	given := slices.DeleteFunc(withLinks(c.realPaths(opened)), func(path string) bool { return !holds(c.given, path) })
	if len(given) > 0 {
		note += ". The benchmarks opened at least these: " + listOf(given)
	}
	old.Notes = append(old.Notes, note)
}

func largestFolders(files []userFile) string {
	const shown = 3
	sizes := map[string]int64{}
	for _, f := range files {
		if f.path == f.top && !f.mode.IsDir() {
			sizes[filepath.Dir(f.path)] += f.size
		} else {
			sizes[f.top] += f.size
		}
	}
	folders := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Compare(sizes[b], sizes[a]) })
	var largest []string
	for _, folder := range folders[:min(len(folders), shown)] {
		largest = append(largest, fmt.Sprintf("%s (%s)", fromHere(folder), text.Bytes(float64(sizes[folder]))))
	}
	return strings.Join(largest, ", ")
}

// isIgnored reports whether git ignores a path of the working tree, or a folder that holds it.
func (c *checkout) isIgnored(path string) bool {
	return slices.ContainsFunc(upwardsFrom(path), func(place string) bool { return holds(c.ignored, place) })
}

func (c *checkout) isIgnoredVendor(dir string) bool {
	list := filepath.Join(dir, "modules.txt")
	return exists(list) && c.isIgnored(list)
}

// ignoredByCommit returns those of some files that git ignores in the copy, which need not have them.
func (c *checkout) ignoredByCommit(ctx context.Context, paths []string) (ignored []string, err error) {
	byRepository := map[string][]string{} // a submodule has rules of its own
	for _, path := range paths {
		folders := upwardsFrom(c.own(path))
		nearest := slices.IndexFunc(folders, func(dir string) bool { return exists(filepath.Join(dir, ".git")) })
		top := folders[nearest] // the copy is a repository, so there is one
		byRepository[top] = append(byRepository[top], c.own(path))
	}
	for top, files := range byRepository {
		matched, err := repository{dir: top, isOther: true}.checkIgnore(ctx, files)
		if err != nil {
			return nil, err
		}
		for _, own := range matched {
			ignored = append(ignored, c.real(own))
		}
	}
	return ignored, nil
}

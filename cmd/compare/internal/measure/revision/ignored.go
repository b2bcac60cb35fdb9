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

// mostIgnoredGB limits what is copied for the old side.
const mostIgnoredGB = 10

// findIgnored lists the files that git ignores, and refuses more than can be copied.
func (c *checkout) findIgnored(ctx context.Context) error {
	tops, err := repository{dir: c.root}.ignored(ctx)
	if err != nil {
		return err
	}
	c.ignored = c.walk(ctx, tops)
	// In this order they can be searched, and a folder still comes before its files.
	slices.SortFunc(c.ignored, func(a, b userFile) int { return cmp.Compare(a.path, b.path) })
	c.ignored = slices.CompactFunc(c.ignored, func(a, b userFile) bool { return a.path == b.path })
	if size := sizeOf(c.ignored); size > mostIgnoredGB<<30 {
		return fmt.Errorf("git ignores %s of files here, and the old side gets a copy of at most %d GB. The largest folders are %s. Commit your changes, and compare in a clean worktree, which this makes: %s",
			text.Bytes(float64(size)), mostIgnoredGB, c.largestFolders(), text.Command("git", "worktree", "add", "--detach", c.root+"-clean"))
	}
	return ctx.Err()
}

func (c *checkout) largestFolders() string {
	const shown = 3
	sizes := map[string]int64{}
	for _, f := range c.ignored {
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

func (c *checkout) findIgnoredFile(path string) (f userFile, isIgnored bool) {
	i, found := slices.BinarySearchFunc(c.ignored, path, func(f userFile, path string) int { return cmp.Compare(f.path, path) })
	if !found {
		return userFile{}, false
	}
	return c.ignored[i], true
}

func (c *checkout) isIgnored(path string) bool {
	_, isIgnored := c.findIgnoredFile(path)
	return isIgnored
}

func (c *checkout) isIgnoredVendor(dir string) bool {
	return c.isIgnored(filepath.Join(dir, "modules.txt"))
}

// refuseIgnoredCode returns an error if the working tree is built from files that git ignores,
// and nothing says what those were at the commit. A vendor folder only repeats what go.mod says.
func (c *checkout) refuseIgnoredCode(packages []goPackage) error {
	if c.Setup != "" {
		return nil
	}
	var paths, tops []string
	for _, p := range packages {
		vendor, mayBeVendored := strings.CutSuffix(resolved(p.Dir), filepath.FromSlash(p.path()))
		if mayBeVendored && c.isIgnoredVendor(vendor) {
			continue
		}
		for _, path := range p.files() {
			if f, isIgnored := c.findIgnoredFile(resolved(path)); isIgnored {
				paths, tops = append(paths, f.path), append(tops, f.top)
			}
		}
	}
	if paths == nil {
		return nil
	}
	return fmt.Errorf("cannot tell what the code of %s was, since the benchmarks are built from files that git ignores: %s. %s",
		c.Revision, listOf(distinct(paths)), setupAdvice(distinct(tops)))
}

// explainFailedBuild adds to the build's words what the copy lacked. Only the
// compiler's words can show whether that is the cause, so they come first.
func (c *checkout) explainFailedBuild(cause error, notes []string) error {
	words := strings.ReplaceAll(cause.Error(), c.files.Name(), filepath.VolumeName(c.root))
	var mentioned, others []string
	for _, f := range c.ignored {
		switch {
		case f.path != f.top || exists(c.own(f.path)):
		case strings.Contains(words, filepath.Base(f.path)):
			mentioned = append(mentioned, f.path)
		default:
			others = append(others, f.path)
		}
	}
	lacking := "It may lack a file that no commit holds."
	if all := slices.Concat(mentioned, others); len(all) > 0 {
		lacking = fmt.Sprintf("It may need one of the files that git ignores, which its build does not get: %s.", listOf(all))
	}
	return fmt.Errorf("%s. %s %s", strings.Join(append([]string{words}, notes...), "; "), lacking, setupAdvice(mentioned))
}

// mostNamed is how many files a message names.
const mostNamed = 8

func listOf(paths []string) string {
	var names []string
	for _, path := range paths[:min(len(paths), mostNamed)] {
		names = append(names, fromHere(path))
	}
	if len(paths) > mostNamed {
		names = append(names, "and "+text.Number(len(paths)-mostNamed)+" more")
	}
	return strings.Join(names, ", ")
}

// fromHere returns a path as it is reached from the current folder.
func fromHere(path string) string {
	relative, _ := filepath.Rel(currentFolder(), path) // it is empty for another disk
	return cmp.Or(relative, path)
}

func currentFolder() string {
	dir, _ := filepath.Abs(".") // without one, the package was not found either
	return resolved(dir)
}

func distinct(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }

package revision

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/text"
)

// RefuseLacking returns an error if today's benchmarks have opened an ignored file that the commit's copy lacks.
func (old Binary) RefuseLacking(ctx context.Context, opened []string) error {
	return old.checkout.refuseLacking(ctx, nil, opened)
}

// refuseLacking takes the paths that today's benchmarks are built from, or open as they run. If the
// copy lacks one that git ignores now, or ignored at the commit, only Setup can say what it was.
func (c *checkout) refuseLacking(ctx context.Context, sources, opened []string) error {
	if c.Setup != "" {
		return nil
	}
	var ignoredNow, others []string
	for _, path := range withLinks(slices.Concat(sources, opened)) {
		switch {
		case !c.lacks(path):
		case c.isIgnored(path):
			ignoredNow = append(ignoredNow, path)
		case !isFolder(path):
			others = append(others, path)
		}
	}
	ignoredThen, err := c.ignoredByCommit(ctx, others)
	if err != nil {
		return fmt.Errorf("cannot tell which files %s ignored: %w. %s", c.Revision, err, setupAdvice(""))
	}
	lacking := distinct(slices.Concat(ignoredNow, ignoredThen))
	if len(lacking) == 0 {
		return nil
	}
	toCopy := lacking
	if len(sources) == 0 {
		toCopy = ignoredThen // after any Setup, the run gets the others
	}
	return fmt.Errorf("%s lacks files that the benchmarks use, and that git ignores now or ignored then: %s. %s",
		c.Revision, listOf(lacking), setupAdvice(c.copyCommand(toCopy)))
}

// withLinks returns the real files that some paths lead to, and the links on the way.
func withLinks(paths []string) (files []string) {
	for _, path := range distinct(paths) {
		files = append(files, resolved(path))
		for _, step := range upwardsFrom(path) {
			if _, err := os.Readlink(step); err == nil {
				files = append(files, filepath.Join(resolved(filepath.Dir(step)), filepath.Base(step)))
			}
		}
	}
	return distinct(files)
}

// lacks reports whether the working tree has something at a path where the copy has nothing.
func (c *checkout) lacks(path string) bool {
	_, inTree := os.Lstat(path)
	_, inCopy := os.Lstat(c.own(path))
	return c.isInWorkingTree(path) && inTree == nil && inCopy != nil
}

// ignoredAndLacking lists the ignored files and folders that the copy lacks.
func (c *checkout) ignoredAndLacking() (paths []string) {
	for _, top := range c.ignored {
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // it returns no error
			isLacking := c.lacks(path)
			if isLacking {
				paths = append(paths, path)
			}
			if err == nil && entry.IsDir() && (isLacking || !c.isInWorkingTree(path)) {
				return fs.SkipDir
			}
			return nil
		})
	}
	return paths
}

// MayLack names the ignored files that the commit's copy lacks, and the ways on. It is "" if there are none.
func (old Binary) MayLack() string {
	lacking := old.checkout.ignoredAndLacking()
	if len(lacking) == 0 {
		return ""
	}
	return fmt.Sprintf("It may lack one of the files that git ignores: %s. %s", listOf(lacking), setupAdvice(idleCommand()))
}

// explainFailedBuild adds to the build's words what the copy lacked. Only the
// compiler's words can show whether that is the cause, so they come first.
func (c *checkout) explainFailedBuild(cause error, notes []string) error {
	words := strings.ReplaceAll(cause.Error(), c.files.Name(), filepath.VolumeName(c.root))
	var mentioned, others []string
	for _, path := range c.ignoredAndLacking() {
		if strings.Contains(words, filepath.Base(path)) {
			mentioned = append(mentioned, path)
		} else {
			others = append(others, path)
		}
	}
	lacking := "It may lack a file that no commit holds."
	if all := slices.Concat(mentioned, others); len(all) > 0 {
		lacking = fmt.Sprintf("It may need one of the files that git ignores, which its build does not get: %s.", listOf(all))
	}
	command := ""
	if len(mentioned) > 0 {
		command = c.copyCommand(mentioned)
	}
	return fmt.Errorf("%s. %s %s", strings.Join(append([]string{words}, notes...), "; "), lacking, setupAdvice(command))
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

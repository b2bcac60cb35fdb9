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

// refuseLackingSources returns an error if today's benchmarks are built from an
// ignored file that the copy lacks. Only a Setup can say what that file was.
func (c *checkout) refuseLackingSources(ctx context.Context) error {
	if c.Setup != "" {
		return nil
	}
	lacking, err := c.lackingAmong(ctx, c.sources)
	if err != nil || len(lacking) == 0 {
		return err
	}
	return c.refusal(lacking, sharingByCopy())
}

// RefuseLacking returns an error if the old side has asked in vain for an ignored file that the working
// tree has. It takes what today's run opened, and what the old side opened and called stat on.
func (old Binary) RefuseLacking(ctx context.Context, openedToday, opened, statted []string) error {
	c := old.checkout
	if c.givesIgnoredFiles() {
		return nil
	}
	opened, statted = c.realPaths(opened), c.realPaths(statted)
	// A folder that is only named may be scratch space or a cache, which the old side does not need.
	namedFiles := slices.DeleteFunc(slices.Concat(opened, statted), isNoFile)
	opened, statted = withLinks(opened), withLinks(statted)
	askedFor := slices.DeleteFunc(withLinks(openedToday), func(path string) bool { return !c.wasAskedFor(path, opened, statted) })
	lacking, err := c.lackingAmong(ctx, slices.Concat(withLinks(namedFiles), askedFor))
	if err != nil || len(lacking) == 0 {
		return err
	}
	return c.refusal(lacking, c.sharingData(lacking))
}

// wasAskedFor reports whether the old side has missed a file or a folder
// above it, or has listed the folder in which the first of those would be.
func (c *checkout) wasAskedFor(path string, opened, statted []string) bool {
	for _, place := range upwardsFrom(path) {
		if holds(opened, place) {
			return true
		}
		if !c.lacks(place) {
			break
		}
		if holds(statted, place) {
			return true
		}
	}
	return false
}

func (c *checkout) refusal(lacking []string, sharing string) error {
	return fmt.Errorf("%s lacks files that the benchmarks use, and that git ignores now or ignored then: %s. %s. If a file is only a leftover, delete it",
		c.Revision, listOf(lacking), c.setupAdvice(sharing))
}

// lackingAmong returns those of some paths that the copy lacks, and that git ignores now or ignored at the commit.
func (c *checkout) lackingAmong(ctx context.Context, paths []string) ([]string, error) {
	var ignoredNow, others []string
	for _, path := range paths {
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
		return ignoredNow, fmt.Errorf("cannot tell which files %s ignored: %w. %s", c.Revision, err, c.setupAdvice(sharingByCopy()))
	}
	return distinct(slices.Concat(ignoredNow, ignoredThen)), nil
}

// realPaths replaces each path of the copy by its counterpart outside it, and drops repeats.
func (c *checkout) realPaths(paths []string) (reals []string) {
	for _, path := range distinct(paths) {
		reals = append(reals, cmp.Or(c.real(path), path))
	}
	return reals
}

func isNoFile(path string) bool { return !exists(path) || isFolder(path) }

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
	c := old.checkout
	lacking := c.ignoredAndLacking()
	if len(lacking) == 0 {
		return ""
	}
	return fmt.Sprintf("It may lack one of the files that git ignores: %s. %s", listOf(lacking), c.setupAdvice(c.sharingData(lacking)))
}

// explainFailedBuild adds to the build's words the ignored sources that the copy lacked.
func (c *checkout) explainFailedBuild(cause error, notes, lacking []string) error {
	words := strings.ReplaceAll(cause.Error(), c.files.Name(), filepath.VolumeName(c.root))
	words = strings.Join(append([]string{words}, notes...), "; ")
	if len(lacking) == 0 {
		return fmt.Errorf("%s. It may lack a file that no commit holds. %s", words, c.setupAdvice(sharingByCopy()))
	}
	return fmt.Errorf("%s. It may need one of the files that git ignores, which its build does not get: %s. %s",
		words, listOf(lacking), c.setupAdvice(sharingByCopy()))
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

func holds(sorted []string, path string) bool {
	_, found := slices.BinarySearch(sorted, path)
	return found
}

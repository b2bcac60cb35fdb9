package revision

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/text"
)

var errCannotCopy = errors.New("cannot copy")

// A userFile is a file, a link or a folder that no commit holds.
type userFile struct {
	path string
	top  string // the file or the folder in which it was found
	mode fs.FileMode
	size int64
	time time.Time // of its last change
}

// walk lists some files and folders with all that is under them, less what cannot be read.
func (c *checkout) walk(ctx context.Context, tops []string) (files []userFile) {
	for _, top := range tops {
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // the caller looks at ctx
			if err != nil || ctx.Err() != nil {
				return ctx.Err()
			}
			if path == c.root || slices.Contains(c.foreign, path) {
				return fs.SkipDir
			}
			// The .git file of a worktree or a submodule leads to the user's own repository.
			if entry.Name() == ".git" && !entry.IsDir() {
				return nil
			}
			f := userFile{path: filepath.Clean(path), top: top, mode: entry.Type()}
			if info, err := entry.Info(); err == nil && f.mode.IsRegular() {
				f.mode, f.size, f.time = info.Mode(), info.Size(), info.ModTime()
			}
			files = append(files, f)
			return nil
		})
	}
	return files
}

func sizeOf(files []userFile) (size int64) {
	for _, f := range files {
		size += f.size
	}
	return size
}

// supply copies some files and folders.
func (c *checkout) supply(ctx context.Context, tops ...string) error {
	files := c.walk(ctx, tops)
	if sizeOf(files) > mostCopiedGB<<30 {
		return fmt.Errorf("%w %s, since the limit is %d GB: move the large files out of there", errCannotCopy, largestFolders(files), mostCopiedGB)
	}
	return c.copy(ctx, files)
}

// copy leaves alone what the copy has already. If it takes more than a moment, it reports its progress.
func (c *checkout) copy(ctx context.Context, files []userFile) error {
	const moment = time.Second
	total, lastReport := text.Bytes(float64(sizeOf(files))), time.Now()
	var copied int64
	for i, f := range files {
		progress := func(bytes int64) error {
			copied += bytes
			if c.Copying != nil && time.Since(lastReport) >= moment {
				lastReport = time.Now()
				c.Copying(fmt.Sprintf("copying for the old side: file %s of %s, %s of %s", text.Number(i+1), text.Number(len(files)), text.Bytes(float64(copied)), total))
			}
			return ctx.Err()
		}
		if err := c.copyOne(f, progress); err != nil {
			return fmt.Errorf("%w %s: %w", errCannotCopy, f.path, err)
		}
	}
	return ctx.Err()
}

func (c *checkout) copyOne(f userFile, progress func(bytes int64) error) error {
	if _, err := os.Lstat(c.own(f.path)); err == nil {
		return nil
	}
	if c.files.MkdirAll(nameOf(filepath.Dir(f.path)), 0o777) != nil {
		return nil //nolint:nilerr // the commit has something else in the folder's place
	}
	switch {
	case f.mode.IsDir():
		return c.files.Mkdir(nameOf(f.path), 0o777)
	case f.mode&fs.ModeSymlink != 0:
		return c.copyLink(f.path)
	case f.mode.IsRegular():
		return c.copyFile(f, progress)
	}
	return nil
}

// copyLink makes a link into the working tree lead into the copy, even if its target is not there yet.
func (c *checkout) copyLink(path string) error {
	target, err := os.Readlink(path)
	if err != nil {
		return err
	}
	if leadsTo := folderNamed(path, target); c.isInWorkingTree(leadsTo) {
		target = c.own(leadsTo)
	} else {
		target = c.linkTarget(path, target)
	}
	_ = c.files.Symlink(target, nameOf(path)) // where that is not allowed, the build or the run says what it lacks
	return nil
}

func (c *checkout) copyFile(f userFile, progress func(bytes int64) error) error {
	from, err := os.Open(f.path)
	if err != nil {
		return nil //nolint:nilerr // the working tree's side cannot read it either
	}
	defer from.Close()
	to, err := c.files.OpenFile(nameOf(f.path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.mode.Perm())
	if err != nil {
		return err
	}
	err = copyInChunks(to, from, progress)
	// With a new time, make would take today's product for up to date.
	return errors.Join(err, to.Close(), c.files.Chtimes(nameOf(f.path), f.time, f.time))
}

// copyInChunks calls progress after each chunk, so that a large file is reported on and can be interrupted.
func copyInChunks(to, from *os.File, progress func(bytes int64) error) error {
	const chunk = 32 << 20
	for {
		copied, err := io.Copy(to, io.LimitReader(from, chunk))
		if err != nil {
			return err
		}
		if err := progress(copied); err != nil {
			return err
		}
		if copied < chunk {
			return nil
		}
	}
}

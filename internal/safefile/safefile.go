// Package safefile writes files so that a crash or a full disk leaves either
// the old contents or the new, and refuses outputs that would destroy something.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write replaces the file at path with data, and keeps its permissions. A link
// is followed. A stream, such as /dev/stdout, is added to and never replaced.
func Write(path string, data []byte) error { return cannotWrite(path, write(path, data)) }

// cannotWrite words an error, if there is one, with the path that the user gave.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path may be that of the temporary file
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func write(path string, data []byte) error {
	if own := ownStream(path); own != nil {
		_, err := own.Write(data)
		return err
	}
	if IsStream(path) {
		stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		_, err = stream.Write(data)
		return errors.Join(err, stream.Close())
	}
	target := resolve(path)
	temp, err := createBeside(target)
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp.Name())
	defer temp.Close()
	if _, err := temp.Write(data); err != nil {
		return err
	}
	if err := errors.Join(temp.Sync(), temp.Close()); err != nil {
		return err
	}
	// On Windows this tries again while a reader holds the file open.
	return robustio.Rename(temp.Name(), target)
}

// createBeside makes the temporary file that will replace target. A new file
// gets the permissions that the umask allows.
func createBeside(target string) (*os.File, error) {
	old, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(target)); err != nil {
			return nil, fmt.Errorf("there is no folder %s", filepath.Dir(target))
		}
	case err != nil:
		return nil, err
	case old.IsDir():
		return nil, errors.New("it is a folder")
	case old.Mode().Perm()&0o222 == 0 || !mayWrite(target):
		return nil, errors.New("it is read-only")
	}
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".yutdiff-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	return temp, err
}

// mayWrite asks the system, because replacing a file needs rights only to its folder.
func mayWrite(path string) bool {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		f.Close()
	}
	return !errors.Is(err, fs.ErrPermission)
}

// resolve follows links, even to a file that does not exist yet.
func resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir = resolved + string(filepath.Separator)
		}
		target, err := os.Readlink(path)
		if err != nil {
			return dir + name
		}
		path = target
		if !filepath.IsAbs(target) {
			path = dir + target
		}
	}
	return path
}

// IsStream reports whether path is a pipe, a device or an open descriptor, and
// so something to add to and never to read or replace.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	return !info.Mode().IsRegular() || ownStream(path) != nil || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// ownStream returns standard output or error, if path leads to the same file.
func ownStream(path string) *os.File {
	info, err := os.Stat(path)
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, ownErr := stream.Stat(); err == nil && ownErr == nil && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}

package program

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
)

// ownLocation matches the ways in which a script asks where it lies, or loads a file by its path.
var ownLocation = regexp.MustCompile(`__dirname|__filename|__file__|import\.meta|sys\.argv\[0\]|sys\.path\b|\brun_path\b|\bspec_from_file_location\b|\bexec\(`)

// furnish makes the folder of one run under root, deep enough that no ".." of a
// path leads out of root. It returns that folder and the command to run there.
func (p *Program) furnish(root string, s setup) (dir string, argv []string, err error) {
	depth := 0
	for _, path := range slices.AppendSeq(slices.Clone(p.Paths), maps.Keys(p.Scripts)) {
		depth = max(depth, strings.Count(path, ".."+string(filepath.Separator)))
	}
	dir, argv = filepath.Join(root, strings.Repeat("d/", depth)), s.argv
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", nil, err
	}
	// A script that looks beside itself needs a copy of its own in each run.
	if p.Scripts != nil && ownLocation.MatchString(p.Code) {
		for name, contents := range p.Scripts {
			if err := build.WriteUnder(dir, name, contents); err != nil {
				return "", nil, err
			}
		}
		argv = slices.Clone(argv)
		argv[len(argv)-1] = filepath.Join(dir, filepath.Base(argv[len(argv)-1]))
	}
	// The longest go first, since a short one may be the folder of a long one.
	for _, path := range slices.SortedFunc(slices.Values(s.paths), func(a, b string) int { return len(b) - len(a) }) {
		// Some literals are no paths at all, so only a full disk is an error.
		if err := build.WriteUnder(dir, path, s.input); errors.Is(err, syscall.ENOSPC) {
			return "", nil, err
		}
	}
	return dir, argv, nil
}

// writtenFiles returns the start of each file under root that a run in dir has
// made or changed, by its path from dir.
func (p *Program) writtenFiles(root, dir, input string) map[string]string {
	const kept = 4096
	written := map[string]string{}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // what cannot be read is left out
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}
		file, err := os.Open(path)
		if err != nil {
			return nil
		}
		defer file.Close()
		contents, _ := io.ReadAll(io.LimitReader(file, kept))
		name, _ := filepath.Rel(dir, path)
		_, isScript := p.Scripts[name]
		if !isScript && string(contents) != input {
			written[name] = string(contents)
		}
		return nil
	})
	return written
}

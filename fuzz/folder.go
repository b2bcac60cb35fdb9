package fuzz

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// A folder is a target's saved corpus at one moment.
type folder struct {
	dir      string
	contents map[string]string // by path
}

// readFolder leaves out what it cannot read, which the fuzzer reports.
func readFolder(target string) folder {
	f := folder{dir: filepath.Join("testdata", "fuzz", target), contents: map[string]string{}}
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		path := filepath.Join(f.dir, entry.Name())
		if file, err := os.ReadFile(path); err == nil {
			f.contents[path] = string(file)
		}
	}
	return f
}

// gamesFor returns the games of all the files, in order.
func (f folder) gamesFor(e *entrant) (games [][]int) {
	for _, path := range slices.Sorted(maps.Keys(f.contents)) {
		// The fuzzer reports a file that it cannot read.
		if data, err := corpus.Bytes(f.contents[path]); err == nil {
			games = append(games, e.gamesOfSaved(data)...)
		}
	}
	return games
}

// pathFor names a file after its contents, as the fuzzer does.
func (f folder) pathFor(file string) string {
	return filepath.Join(f.dir, fmt.Sprintf("%.8x", sha256.Sum256([]byte(file))))
}

// claim returns the path under which to save a failure. If the fuzzer has written
// a file since the folder was read, it is that one, since it has been shown to the user.
func (f folder) claim(dice []int) (string, error) {
	for path, file := range readFolder(filepath.Base(f.dir)).contents {
		old, existed := f.contents[path]
		if !existed {
			return path, nil
		}
		// The same bytes have failed before, and the games saved then must not be lost.
		if old != file {
			return path, safefile.Write(f.pathFor(old), []byte(old))
		}
	}
	return f.pathFor(string(corpus.File([][]int{dice}))), os.MkdirAll(f.dir, 0o777)
}

func save(path string, games [][]int) error { return safefile.Write(path, corpus.File(games)) }

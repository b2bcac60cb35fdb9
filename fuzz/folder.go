package fuzz

import (
	"os"
	"path/filepath"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/cases/corpus"
	"github.com/yutdiff/yutdiff/internal/run/journal"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

// A folder is a target's saved corpus at one moment.
type folder struct {
	dir      string
	contents map[string]string // by path
}

func corpusDir(target string) string { return filepath.Join("testdata", "fuzz", target) }

// readFolder leaves out what it cannot read, which the fuzzer reports.
func readFolder(target string) folder {
	f := folder{dir: corpusDir(target), contents: map[string]string{}}
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		path := filepath.Join(f.dir, entry.Name())
		if file, err := os.ReadFile(path); err == nil {
			f.contents[path] = string(file)
		}
	}
	return f
}

// claim returns the path under which to save a failure, which is always a file of this run's.
// If the fuzzer has just saved a worker's last input, it is that file, which the user has been shown.
func (f folder) claim(dice []int, records []journal.Record) (string, error) {
	for _, record := range records {
		if record.Last == nil {
			continue
		}
		path := filepath.Join(f.dir, record.Last.InputFile)
		now, err := os.ReadFile(path)
		if err != nil || corpus.NameOf(now) != record.Last.InputFile {
			continue // the fuzzer has not written it
		}
		old, existed := f.contents[path]
		if !existed {
			return path, nil
		}
		// The same bytes have failed before, and the fuzzer has replaced the games that were saved then.
		if old != string(now) {
			if err := safefile.Write(path, []byte(old)); err != nil {
				return "", err
			}
		}
	}
	path := filepath.Join(f.dir, corpus.NameOf(cases.CorpusFile([][]int{dice})))
	for exists(path) {
		path += "_"
	}
	return path, os.MkdirAll(f.dir, 0o777)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func save(path string, games [][]int) error { return safefile.Write(path, cases.CorpusFile(games)) }

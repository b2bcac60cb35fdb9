package page

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/yutdiff/yutdiff/internal/safefile"
)

// ledgerFile says which files of a site's folder are the site's own.
const ledgerFile = ".yutdiff-pages.json"

// A ledger lists the pages that were written into a folder, as they were written.
type ledger []ledgerEntry

type ledgerEntry struct {
	File    string `json:"file"`
	Program string `json:"program,omitempty"` // its path from the folder, or else its name
	SHA256  string `json:"sha256"`
}

// digest takes CRLF for LF, since git may change the line ends of a page that nobody has edited.
func digest(page []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(page, []byte("\r\n"), []byte("\n"))))
}

// readLedger returns an empty ledger for a folder that has none.
func readLedger(dir string) (l ledger, err error) {
	path := filepath.Join(dir, ledgerFile)
	contents, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	leadsElsewhere := func(e ledgerEntry) bool { return e.File != filepath.Base(e.File) }
	if json.Unmarshal(contents, &l) != nil || slices.ContainsFunc(l, leadsElsewhere) {
		return nil, fmt.Errorf("%s is damaged. To keep this folder, restore that file. Or else move away any pages that you have edited, and delete that file and the other pages", path)
	}
	return l, nil
}

func (l ledger) save(dir string) error {
	contents, err := json.MarshalIndent(l, "", " ")
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, ledgerFile), append(contents, '\n'))
}

func (l ledger) lists(file string) bool {
	return slices.ContainsFunc(l, func(e ledgerEntry) bool { return e.File == file })
}

// owns reports whether a file of the folder is as it was written there, under that name.
func (l ledger) owns(dir, file string) bool {
	path := filepath.Join(dir, file)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	sum := digest(readPage(path))
	return slices.ContainsFunc(l, func(e ledgerEntry) bool { return e.File == file && e.SHA256 == sum })
}

package page

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

const indexFile = "index.html"

// generator is in the head of every page, and shows that a file is ours to replace.
const generator = `<meta name="generator" content="yutdiff">`

// A Site is a folder with a page for each program, and an index that ranks them.
// A program's page stands alone, so that it can be handed to its author.
type Site struct {
	dir   string
	files map[string]string // by the program's name
}

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN]+`)

// NewSite names the pages of some programs. It refuses a folder in which one
// would replace any file but an earlier page.
func NewSite(dir string, programs []string) (*Site, error) {
	const mostLetters = 50 // of four bytes each, within any system's limit
	s := &Site{dir: dir, files: map[string]string{}}
	stems, users := map[string]string{}, map[string]int{"index": 1}
	for _, name := range programs {
		letters := []rune(unsafeInFileName.ReplaceAllString(name, "_"))
		stems[name] = strings.Trim(string(letters[max(len(letters)-mostLetters, 0):]), "_")
	}
	for _, stem := range stems {
		users[strings.ToLower(stem)]++ // some disks ignore case
	}
	for name, stem := range stems {
		// Windows reserves some names of one word, such as con.
		if users[strings.ToLower(stem)] > 1 || !strings.Contains(stem, "_") {
			stem = fmt.Sprintf("%s_%.4x", stem, sha256.Sum256([]byte(name)))
		}
		s.files[name] = stem + ".html"
	}
	return s, s.checkFolder()
}

// Paths lists the files that Write may write.
func (s *Site) Paths() []string {
	paths := []string{filepath.Join(s.dir, indexFile)}
	for _, file := range s.files {
		paths = append(paths, filepath.Join(s.dir, file))
	}
	return paths
}

func (s *Site) checkFolder() error {
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	for _, path := range s.Paths() {
		if err := safefile.Writable(path); err != nil {
			return err
		}
		old, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && !bytes.Contains(old, []byte(generator)) {
			return fmt.Errorf("cannot write %s: it exists, and is no page of compare's: choose another folder", path)
		}
	}
	return nil
}

// Write writes the pages, and returns the path of the index.
func (s *Site) Write(results []check.Result, ranked bool, l lang.Language) (string, error) {
	index := checksContent(results, ranked, l)
	index.Index = true
	for i, r := range results {
		index.Checks[i].Link = s.files[r.Name]
		if err := s.write(s.files[r.Name], checksContent(results[i:i+1], false, l)); err != nil {
			return "", err
		}
	}
	index.Title = lang.Say("%d programs", len(results)).In(l)
	return filepath.Join(s.dir, indexFile), s.write(indexFile, index)
}

func (s *Site) write(file string, c content) error {
	html, err := c.render()
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(s.dir, file), html)
}

package page

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

const indexFile = "index.html"

// A Site is a folder with a page for each program, and an index that ranks them.
// A program's page stands alone, so that it can be handed to its author.
type Site struct {
	dir      string
	files    map[string]string // by the program's name
	outdated []string          // the pages of an earlier run that belong to none of the programs
}

// NewSite names the pages of some programs. It refuses a folder in which one
// would replace any file but an earlier page.
func NewSite(dir string, programs []string) (*Site, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	earlier, err := earlierPages(dir)
	if err != nil {
		return nil, err
	}
	s := &Site{dir: dir, files: map[string]string{}}
	for _, name := range programs {
		s.files[name] = fileFor(name, earlier)
	}
	for _, file := range s.files {
		delete(earlier, file)
	}
	s.outdated = slices.Sorted(maps.Keys(earlier))
	return s, s.checkFolder()
}

// Index is the path of the ranking.
func (s *Site) Index() string { return filepath.Join(s.dir, indexFile) }

// Outdated lists the pages of an earlier run that have no row now. They are left alone.
func (s *Site) Outdated() []string { return s.outdated }

// Paths lists the files that Write may write.
func (s *Site) Paths() []string {
	paths := []string{s.Index()}
	for _, file := range s.files {
		paths = append(paths, filepath.Join(s.dir, file))
	}
	return paths
}

func (s *Site) checkFolder() error {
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

// Write writes the pages. What was cut short replaces no earlier page, and it returns those that it kept.
func (s *Site) Write(g Group, l lang.Language) (kept []string, err error) {
	write := func(file string, c content, finished bool) error {
		path := filepath.Join(s.dir, file)
		if !finished && IsPage(path) {
			kept = append(kept, file)
			return nil
		}
		html, err := c.render()
		if err != nil {
			return err
		}
		return safefile.Write(path, html)
	}
	index := rankingContent(g, l)
	index.Ranking.Outdated = s.outdated
	for i, r := range g.Results {
		index.Ranking.Rows[i].Link = s.files[r.Name]
		own := programContent(r, l)
		own.Back = indexFile
		if err := write(s.files[r.Name], own, r.Finished); err != nil {
			return nil, err
		}
	}
	err = write(indexFile, index, g.Finished())
	return kept, err
}

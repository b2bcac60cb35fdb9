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
	for _, file := range slices.Sorted(maps.Keys(earlier)) {
		// Under any other name, a page is a copy that the user has made.
		if plain, hashed := namesFor(earlier[file]); file == plain || file == hashed {
			s.outdated = append(s.outdated, file)
		}
	}
	return s, s.checkFolder()
}

// Index is the path of the ranking.
func (s *Site) Index() string { return filepath.Join(s.dir, indexFile) }

// Paths lists the files that Write writes.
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

// Write makes the folder show this run alone, even one that was cut short. It
// returns the pages of earlier runs that it has removed.
func (s *Site) Write(g Group, l lang.Language) (removed []string, err error) {
	index := rankingContent(g, l)
	for i, r := range g.Results {
		index.Ranking.Rows[i].Link = s.files[r.Name]
		own := programContent(r, l)
		own.Back = indexFile
		if err := s.write(s.files[r.Name], own); err != nil {
			return nil, err
		}
	}
	for _, file := range s.outdated {
		// The check may have taken long, so it makes sure that the file is still a page.
		if path := filepath.Join(s.dir, file); IsPage(path) {
			err = errors.Join(err, os.Remove(path))
			removed = append(removed, file)
		}
	}
	return removed, errors.Join(err, s.write(indexFile, index))
}

func (s *Site) write(file string, c content) error {
	html, err := c.render()
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(s.dir, file), html)
}

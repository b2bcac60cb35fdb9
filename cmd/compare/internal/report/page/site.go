package page

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/safefile"
)

const indexFile = "index.html"

// A Site is a folder with a page for each program, and an index that ranks them.
// A program's page stands alone, so that it can be handed to its author.
//
// It replaces or removes only the files that its ledger owns.
type Site struct {
	dir     string
	earlier ledger
	files   map[string]string // by the program's name
}

// NewSite names the pages of some programs. It refuses a folder in which a file that it does not own would be lost, or go stale.
func NewSite(dir string, programs []string) (*Site, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	earlier, err := readLedger(dir)
	if err != nil {
		return nil, err
	}
	s := &Site{dir: dir, earlier: earlier, files: map[string]string{}}
	s.nameFiles(programs)
	return s, cmp.Or(s.checkFolder(), safefile.Writable(filepath.Join(dir, ledgerFile)))
}

// Index is the path of the ranking.
func (s *Site) Index() string { return filepath.Join(s.dir, indexFile) }

// Paths lists the files that Write writes or removes, less the ledger.
func (s *Site) Paths() (paths []string) {
	for _, file := range s.touchedFiles() {
		paths = append(paths, filepath.Join(s.dir, file))
	}
	return paths
}

func (s *Site) touchedFiles() []string {
	files := slices.AppendSeq([]string{indexFile}, maps.Values(s.files))
	for _, page := range s.earlier {
		files = append(files, page.File)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (s *Site) checkFolder() error {
	var edited, foreign []string
	for _, file := range s.touchedFiles() {
		path := filepath.Join(s.dir, file)
		_, missing := os.Lstat(path)
		switch {
		case missing != nil || s.earlier.owns(s.dir, file):
		case s.earlier.lists(file):
			edited = append(edited, path)
		default:
			foreign = append(foreign, path)
		}
	}
	var errs []error
	if edited != nil {
		errs = append(errs, fmt.Errorf("changed since it was written, so it can be neither replaced nor left to go stale: %s. Rename or move it, or choose another folder", strings.Join(edited, ", ")))
	}
	if foreign != nil {
		errs = append(errs, fmt.Errorf("in the way, and not known as a page that --out wrote there: %s. Move it, or choose another folder", strings.Join(foreign, ", ")))
	}
	return errors.Join(errs...)
}

// Write makes the folder show this run alone, even one that was cut short. It
// returns the pages of earlier runs that it has removed.
func (s *Site) Write(g Group, l lang.Language) (removed []string, err error) {
	pages, written, err := s.render(g, l)
	if err != nil {
		return nil, err
	}
	// The check may have taken long enough for someone to edit a page.
	if err := s.checkFolder(); err != nil {
		return nil, err
	}
	// Until all are written the ledger owns both the old pages and the new, so a crash disowns none.
	if err := slices.Concat(s.earlier, written).save(s.dir); err != nil {
		return nil, err
	}
	for _, page := range written {
		if err := safefile.Write(filepath.Join(s.dir, page.File), pages[page.File]); err != nil {
			return nil, err
		}
	}
	for _, file := range s.touchedFiles() {
		if written.lists(file) || !s.earlier.owns(s.dir, file) {
			continue
		}
		if err := os.Remove(filepath.Join(s.dir, file)); err != nil {
			return removed, err
		}
		removed = append(removed, file)
	}
	return removed, written.save(s.dir)
}

// render returns the pages by file, and their ledger, in which the index comes last.
func (s *Site) render(g Group, l lang.Language) (pages map[string][]byte, written ledger, err error) {
	pages = map[string][]byte{}
	add := func(file, program string, c content) {
		html, renderErr := c.render()
		pages[file], err = html, cmp.Or(err, renderErr)
		written = append(written, ledgerEntry{File: file, Program: program, SHA256: digest(html)})
	}
	index := rankingContent(g, l)
	for i, r := range g.Results {
		index.Ranking.Rows[i].Link = s.files[r.Name]
		own := programContent(r, l)
		own.Back = indexFile
		add(s.files[r.Name], pathFrom(s.dir, r.Name), own)
	}
	add(indexFile, "", index)
	return pages, written, err
}

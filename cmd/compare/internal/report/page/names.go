package page

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// generator is in the head of every page.
const generator = `<meta name="generator" content="yutdiff">`

// IsPage reports whether there is a page of ours at a path.
func IsPage(path string) bool { return readPage(path) != nil }

func readPage(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	contents, err := os.ReadFile(path)
	if err != nil || !bytes.Contains(contents, []byte(generator)) {
		return nil
	}
	return contents
}

const mostLetters = 50 // of four bytes each, within any system's limit

var (
	unsafeInFileName = regexp.MustCompile(`[^\pL\pN]+`)
	// No two names of this form have the same stem, even on a disk that ignores case.
	// Their stems have two words or more, so none is one that Windows reserves, such as con.
	plainName = regexp.MustCompile(`^([\p{Ll}\p{Lo}\pN]+[/\\])*[\p{Ll}\p{Lo}\pN]+\.[a-z]{1,4}$`)
)

// nameFiles names each program's page after the program's path from the current folder. That does not
// depend on the other programs, so a link that was handed out stays good. A program that has a page keeps it.
func (s *Site) nameFiles(programs []string) {
	for _, name := range programs {
		program := pathFrom(s.dir, name)
		if i := slices.IndexFunc(s.earlier, func(e ledgerEntry) bool { return e.Program == program }); i >= 0 && !s.hasFile(s.earlier[i].File) {
			s.files[name] = s.earlier[i].File
		}
	}
	for _, name := range programs {
		// A name is taken only if another program was given it from another current folder.
		for path := pathFrom(".", name); s.files[name] == ""; path += "_" {
			if file := fileFor(path); !s.hasFile(file) {
				s.files[name] = file
			}
		}
	}
}

func (s *Site) hasFile(file string) bool {
	return slices.Contains(slices.Collect(maps.Values(s.files)), file)
}

// pathFrom returns the path of a program from a folder, however that was spelled. A command stays as it is.
func pathFrom(dir, program string) string {
	if _, err := os.Stat(program); err != nil {
		return program
	}
	relative, err := filepath.Rel(realFolder(dir), filepath.Join(realFolder(filepath.Dir(program)), filepath.Base(program)))
	if err != nil { // it is on another disk
		return program
	}
	return relative
}

func realFolder(dir string) string {
	absolute, _ := filepath.Abs(dir) // without a current folder, nothing was found either
	resolved, _ := filepath.EvalSymlinks(absolute)
	return resolved
}

func fileFor(program string) string {
	letters := []rune(unsafeInFileName.ReplaceAllString(program, "_"))
	stem := strings.Trim(string(letters[max(len(letters)-mostLetters, 0):]), "_")
	if plainName.MatchString(program) && utf8.RuneCountInString(program) <= mostLetters {
		return stem + ".html"
	}
	return fmt.Sprintf("%s_%.4x.html", stem, sha256.Sum256([]byte(program)))
}

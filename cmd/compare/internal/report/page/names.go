package page

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yutdiff/yutdiff/internal/text"
)

// generator is in the head of every page, and shows that a file is ours to replace.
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

// programTitle captures the name in the title of a program's page, as every release has written it.
var programTitle = regexp.MustCompile(`<title>(?:[A-Z]{2,3}|-) (.*) · yutdiff</title>`)

// earlierPages returns, for each program's page in a folder, the program's name as its title shows it.
func earlierPages(dir string) (map[string]string, error) {
	entries, err := os.ReadDir(dir)
	owners := map[string]string{}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".html" || entry.Name() == indexFile {
			continue
		}
		if match := programTitle.FindSubmatch(readPage(filepath.Join(dir, entry.Name()))); match != nil {
			owners[entry.Name()] = html.UnescapeString(string(match[1]))
		}
	}
	return owners, err
}

const mostLetters = 50 // of four bytes each, within any system's limit

var (
	unsafeInFileName = regexp.MustCompile(`[^\pL\pN]+`)
	// No two names of this form have the same stem, even on a disk that ignores case.
	// Their stems have two words or more, so none is one that Windows reserves, such as con.
	plainName = regexp.MustCompile(`^([\p{Ll}\p{Lo}\pN]+[/\\])*[\p{Ll}\p{Lo}\pN]+\.[a-z]{1,4}$`)
)

// namesFor returns the two names that a program's page can have.
func namesFor(program string) (plain, hashed string) {
	letters := []rune(unsafeInFileName.ReplaceAllString(program, "_"))
	stem := strings.Trim(string(letters[max(len(letters)-mostLetters, 0):]), "_")
	return stem + ".html", fmt.Sprintf("%s_%.4x.html", stem, sha256.Sum256([]byte(program)))
}

// fileFor names a program's page. That does not depend on the other programs, so
// a link that was handed out stays good. A program that has a page keeps it.
func fileFor(program string, earlier map[string]string) string {
	plain, hashed := namesFor(program)
	for _, file := range []string{hashed, plain} {
		if earlier[file] == text.Escape(program) {
			return file
		}
	}
	for file := range earlier {
		if strings.EqualFold(file, plain) {
			return hashed
		}
	}
	if plainName.MatchString(program) && utf8.RuneCountInString(program) <= mostLetters {
		return plain
	}
	return hashed
}

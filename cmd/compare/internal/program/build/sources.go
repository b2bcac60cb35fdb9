package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// A Source is a file to build or, if File is empty, a command to run as it is.
type Source struct {
	File     string
	Command  []string
	InFolder bool // it was found in a folder, and not named
}

// Name is what reports call the source.
func (s Source) Name() string { return cmp.Or(s.File, strings.Join(s.Command, " ")) }

// Arguments returns the words that name the source on a command line.
func (s Source) Arguments() []string {
	if strings.HasPrefix(s.File, "-") {
		return []string{"./" + s.File}
	}
	if s.File != "" {
		return []string{s.File}
	}
	return append([]string{"--"}, s.Command...)
}

// Found is what there is among some files and under some folders.
type Found struct {
	Sources    []Source
	Unknown    []string  // files in no known language
	Libraries  []string  // scripts of a folder that are no programs, and tests
	Unreadable []error   // of subfolders, and of links that lead nowhere
	Skipped    []Skipped // all of the last three
}

// A Skipped file was not judged.
type Skipped struct {
	Name   string
	Reason lang.Phrase
}

func (f *Found) skipUnknown(path string) {
	f.Unknown = append(f.Unknown, path)
	f.Skipped = append(f.Skipped, Skipped{path, lang.Say("Its language is not known. To run it, use -- COMMAND.")})
}

func (f *Found) skipLibrary(path string, reason lang.Phrase) {
	f.Libraries = append(f.Libraries, path)
	f.Skipped = append(f.Skipped, Skipped{path, reason})
}

func (f *Found) skipUnreadable(path string, err error) {
	f.Unreadable = append(f.Unreadable, err)
	f.Skipped = append(f.Skipped, Skipped{path, lang.Say("It cannot be read: %v.", lang.OfError(cmp.Or(errors.Unwrap(err), err)))})
}

// Find looks for solutions. Hidden files and folders are left out.
func Find(ctx context.Context, paths []string) (Found, error) {
	var found Found
	for _, path := range paths {
		if err := found.add(ctx, path); err != nil {
			return Found{}, err
		}
	}
	if len(found.Sources) > 0 || len(paths) == 0 {
		return found, nil
	}
	if len(found.Unknown) > 0 && slices.Contains(paths, found.Unknown[0]) {
		return Found{}, unknownLanguage(found.Unknown[0])
	}
	if len(found.Libraries) > 0 {
		return Found{}, fmt.Errorf("%s holds no solution, only tests or scripts that neither read nor print, such as %s", paths[0], found.Libraries[0])
	}
	return Found{}, fmt.Errorf("%s holds no solution in a known language: run any other as -- COMMAND ARGS", paths[0])
}

func (f *Found) add(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	switch {
	case info.IsDir():
		return f.addFolder(ctx, path)
	case IsSource(path):
		f.Sources = append(f.Sources, Source{File: path})
	case info.Mode().IsRegular() && isExecutable(path):
		f.Sources = append(f.Sources, Source{Command: []string{asCommand(path)}})
	default:
		f.skipUnknown(path)
	}
	return nil
}

// asCommand keeps a file's name from being looked up on PATH.
func asCommand(path string) string {
	if filepath.Base(path) == path {
		return "." + string(filepath.Separator) + path
	}
	return path
}

// nativeStarts holds how a program of Linux, Windows or macOS begins.
var nativeStarts = []string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

// isExecutable also looks into the file, since on some disks every file may be executed.
func isExecutable(path string) bool {
	if _, err := exec.LookPath(asCommand(path)); err != nil {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4))
	return slices.ContainsFunc(append([]string{"#!"}, nativeStarts...), func(start string) bool { return bytes.HasPrefix(head, []byte(start)) })
}

var toolFolders = []string{"node_modules", "__pycache__", "__MACOSX", "venv"}

func (f *Found) addFolder(ctx context.Context, folder string) error {
	// The separator makes the walk follow folder itself if it is a link.
	root := folder + string(filepath.Separator)
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if path == root {
			return err
		}
		if err != nil {
			f.skipUnreadable(path, err)
			return nil
		}
		hidden := strings.HasPrefix(entry.Name(), ".") || slices.Contains(toolFolders, entry.Name())
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() {
			f.addFromFolder(ctx, path)
		}
		return nil
	})
}

func (f *Found) addFromFolder(ctx context.Context, path string) {
	if _, err := os.Stat(path); err != nil {
		f.skipUnreadable(path, err)
		return
	}
	l, known := languageOf(path)
	if !known {
		f.skipUnknown(path)
		return
	}
	code, err := readSource(path) // building it will report any error
	switch {
	case isTestFile(path) || isScriptTest(code):
		f.skipLibrary(path, lang.Say("It is a test."))
	// A compiled source without a main is a CE, as it would be alone, unless another program turns out to use it.
	case err != nil || !l.isScript || l.isProgram(code):
		f.Sources = append(f.Sources, Source{File: path, InFolder: true})
	case slices.ContainsFunc(slices.Collect(maps.Values(importsOf(ctx, linkTarget(path), code))), l.isProgram):
		// It leaves its reading and printing to a file that it imports.
		f.Sources = append(f.Sources, Source{File: path, InFolder: true})
	default:
		f.skipLibrary(path, lang.Say("It neither reads nor prints."))
	}
}

// A script's tests are known by what they import, since people call a solution test.py too.
var isScriptTest = regexp.MustCompile(`(?m)^(import|from) +(unittest|pytest)\b|["']node:test["']`).MatchString

func isTestFile(path string) bool {
	return slices.ContainsFunc([]string{"_test.go", ".test.js", ".spec.js"}, func(suffix string) bool { return strings.HasSuffix(path, suffix) })
}

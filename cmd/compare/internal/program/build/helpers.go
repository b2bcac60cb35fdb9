package build

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// A source is built alone first, as the judge would. Only if that fails are the
// files around it brought in, since in a study group's folder they are other people's.

// A sourceFile is one of the user's files.
type sourceFile struct{ path, code string }

// sourcesIn returns the other readable files of the build's language in a folder.
func (b *builder) sourcesIn(dir string) (files []sourceFile) {
	entries, _ := os.ReadDir(dir) // most of the folders that are tried do not exist
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		extension := filepath.Ext(path)
		if path == b.original || isTestFile(path) || !slices.Contains(b.language.extensions, extension) {
			continue
		}
		if code, err := readSource(path); err == nil {
			files = append(files, sourceFile{path, code})
		}
	}
	return files
}

// librariesBeside returns the files beside the source that are no programs themselves.
func (b *builder) librariesBeside() []sourceFile {
	return slices.DeleteFunc(b.sourcesIn(filepath.Dir(b.original)), func(f sourceFile) bool { return b.language.isProgram(f.code) })
}

// placeHelpers copies files into the build folder, and returns the paths of the copies.
func (b *builder) placeHelpers(helpers []sourceFile) (copies []string, err error) {
	for i, helper := range helpers {
		name := filepath.Join("helpers", strconv.Itoa(i), filepath.Base(helper.path))
		if err := WriteUnder(b.Dir(), name, helper.code); err != nil {
			return nil, err
		}
		path := filepath.Join(b.Dir(), name)
		b.rename(name, helper.path)
		b.rename(path, helper.path)
		copies = append(copies, path)
	}
	return copies, nil
}

// use makes files part of the program.
func (b *builder) use(helpers []sourceFile) {
	for _, helper := range helpers {
		b.Imports = append(b.Imports, helper.path)
	}
}

// noteOtherFiles tells a solution of several files that it cannot be submitted as it is.
func (b *builder) noteOtherFiles() {
	for _, path := range b.Imports {
		// The judge has the first, and the other two have a note of their own.
		if slices.Contains([]string{"stdc++.h", "pch.h", "stdafx.h"}, filepath.Base(path)) {
			continue
		}
		if relative, err := filepath.Rel(filepath.Dir(b.original), path); err == nil {
			path = relative
		}
		b.noteNeeds(filepath.ToSlash(path))
		return
	}
}

func (b *builder) noteNeeds(fileOrModule string) {
	b.Forgiven = append(b.Forgiven, lang.Say("The program needs %s. A judge takes one file, and has only the standard library.", fileOrModule))
}

//go:build unix

package build_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

var toolchains = map[string][]string{
	".c": {"gcc"}, ".cpp": {"g++"}, ".py": {"python3"}, ".java": {"javac", "java"}, ".js": {"node"}, ".go": {"go"}, ".rs": {"rustc"}, ".kt": {},
}

// files are the contents of a folder, by their paths.
type files map[string]string

// write returns the source that is main in a new folder.
func (f files) write(t *testing.T, main string) build.Source {
	t.Helper()
	solvertest.NeedTools(t, toolchains[filepath.Ext(main)]...)
	dir := t.TempDir()
	for path, contents := range f {
		writeFile(t, filepath.Join(dir, path), contents)
	}
	return build.Source{File: filepath.Join(dir, main)}
}

func file(t *testing.T, name, code string) build.Source {
	t.Helper()
	return files{name: code}.write(t, name)
}

func writeFile(t *testing.T, path, contents string) {
	t.Helper()
	require.NoError(t, build.WriteUnder(filepath.Dir(path), filepath.Base(path), contents))
}

func built(t *testing.T, source build.Source) *build.Artifact {
	t.Helper()
	a, err := build.New(t.Context(), source, build.Options{})
	require.NoError(t, err, "%+v", err)
	t.Cleanup(func() { assert.NoError(t, a.Close()) })
	return a
}

func failureOf(t *testing.T, err error) *verdict.Failure {
	t.Helper()
	var failure *verdict.Failure
	require.ErrorAs(t, err, &failure)
	return failure
}

// stubs puts shell scripts first on PATH, by their names.
func stubs(t *testing.T, scripts map[string]string) {
	t.Helper()
	dir := t.TempDir()
	for name, script := range scripts {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700))
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

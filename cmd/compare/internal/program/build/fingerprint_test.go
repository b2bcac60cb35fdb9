//go:build long && unix

package build_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
)

func fingerprintOf(t *testing.T, source build.Source) string {
	t.Helper()
	digest, err := built(t, source).Fingerprint(t.Context())
	require.NoError(t, err)
	return digest
}

func TestLongAFingerprintCoversEveryFileOfTheBuildButNotItsFolder(t *testing.T) {
	for edited, tc := range map[string]struct {
		main string
		files
	}{
		"only.h": {"a.c", files{"a.c": "int n(); int main() { return n(); }", "n.c": "#include \"only.h\"\nint n() { return N; }", "only.h": "#define N 1"}},
		"n.txt": {"main.go", files{
			"go.mod": "module m\ngo 1.21", "n.txt": "1",
			"main.go": "package main\nimport _ \"embed\"\n//go:embed n.txt\nvar n string\nfunc main() { print(n) }",
		}},
		"board.json": {"a.js", files{"a.js": "console.log(require('./board.json'))", "board.json": "1"}},
	} {
		t.Run(edited, func(t *testing.T) {
			t.Parallel()
			before := fingerprintOf(t, tc.write(t, tc.main))
			elsewhere := tc.write(t, tc.main)
			assert.Equal(t, before, fingerprintOf(t, elsewhere))
			writeFile(t, filepath.Join(filepath.Dir(elsewhere.File), edited), tc.files[edited]+"0")
			assert.NotEqual(t, before, fingerprintOf(t, elsewhere))
		})
	}
}

func TestLongAFingerprintCoversAHeaderThatTheEnvironmentLeadsTo(t *testing.T) {
	source, headers := file(t, "a.c", "#include <board.h>\nint main() { return N; }"), t.TempDir()
	t.Setenv("C_INCLUDE_PATH", headers)
	writeFile(t, filepath.Join(headers, "board.h"), "#define N 1")
	before := fingerprintOf(t, source)
	writeFile(t, filepath.Join(headers, "board.h"), "#define N 2")
	assert.NotEqual(t, before, fingerprintOf(t, source))
}

func TestLongWhatMayRunOtherCodeIsUnknown(t *testing.T) {
	for name, tc := range map[string]struct{ code, want string }{
		"plain.cpp":   {"#include <iostream>\nint main() { std::cout << 1; }", ""},
		"plain.go":    {"package main\nimport \"fmt\"\nfunc main() { fmt.Println(1) }", ""},
		"plain.rs":    {`fn main() { println!("1"); }`, ""},
		"plain.py":    {"import os, sys\nprint(1)", ""},
		"plain.js":    {"console.log(require('fs').readFileSync(0))", ""},
		"launcher.c":  {"#include <stdlib.h>\nint main() { return system(\"./other\"); }", "it may start another program"},
		"launcher.go": {"package main\nimport \"os/exec\"\nfunc main() { exec.Command(\"other\").Run() }", "it may start another program"},
		"launcher.rs": {`fn main() { std::process::Command::new("other").status().unwrap(); }`, "it may start another program"},
		"launcher.py": {"import os\nos.system('other')", "it may start another program"},
		"module.py":   {"import installed", "it imports installed"},
		"package.js":  {"require('installed/part')", "it imports installed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := built(t, file(t, name, tc.code))
			assert.Equal(t, tc.want, a.Unknown())
			if len(a.Argv) == 1 {
				assert.Equal(t, tc.want, built(t, build.Source{Command: a.Argv}).Unknown(), "as a command")
				assert.Equal(t, "it is a command with arguments", built(t, build.Source{Command: append(a.Argv, "x")}).Unknown())
			}
		})
	}
	script := filepath.Join(t.TempDir(), "run")
	require.NoError(t, os.WriteFile(script, []byte("#!/bin/sh\njava Main"), 0o700))
	assert.Equal(t, "it may start another program", built(t, build.Source{Command: []string{script}}).Unknown())
}

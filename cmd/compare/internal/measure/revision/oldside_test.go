//go:build unix

package revision_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// prelude begins a repository whose test binary prints a Go expression, and defines helpers for the rest.
const prelude = `
	commit() { git add -A; git -c user.name=test -c user.email=test@example.com commit -qm next; }
	prints() { echo "package m; import (\"os\"; \"testing\"; $2); func read(path string) string { data, _ := os.ReadFile(path); return string(data) }
		func TestMain(*testing.M) { print($1) }" >m_test.go; }
	library() { mkdir -p $1; echo 'module example.com/lib' >$1/go.mod; echo "package lib; const N = $2" >$1/n.go; }
	usesLibrary() { go mod edit -require example.com/lib@v0.0.0 -replace example.com/lib=$1; prints lib.N '"example.com/lib"'; }
	addSubmodule() { (cd ../lib; git init -q; commit); git -c protocol.file.allow=always submodule -q add --name x ../lib lib; }
	top=$PWD; mkdir m; cd m; git init -q; printf 'module m\ngo 1.21\n' >go.mod; prints 1
`

// Each case gives what the old side prints, then a bar and its notes, or else the refusal. $top is the repository's parent.
func TestWhatTheOldSideIsBuiltFrom(t *testing.T) {
	solvertest.NeedTools(t, "sh", "git", "gcc")
	for name, tc := range map[string]struct{ script, variable, setup, want string }{
		"a removed submodule": {script: "library ../lib 1; addSubmodule; usesLibrary ./lib; commit; git rm -q lib; prints 2; go mod edit -droprequire example.com/lib", want: `^1\|$`},
		"a submodule that was never fetched": {script: "commit; mkdir sub; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub; commit",
			want: `^1\|.* lacks its submodule sub`},
		"a file of several chunks":        {script: `echo big >.gitignore; dd of=big bs=1048576 seek=40 count=0; prints 'len(read("big")) >> 20'; commit`, setup: "true", want: `^40\|$`},
		"a link into the tree":            {script: `printf 1 >n; ln -s $PWD/n link; prints 'read("link")'; commit; printf 2 >n`, want: `^1\|$`},
		"a link that climbs over the top": {script: `printf 1 >n; ln -s $(printf '../%.0s' $(seq 40))$PWD/n link; prints 'read("link")'; commit; printf 2 >n`, want: `^1\|$`},
		"a variable":                      {script: `printf 1 >n; prints 'read(os.Getenv("DATA"))'; commit; printf 2 >n`, variable: "DATA=$top/m/n", want: `^1\|$`},

		"a source that was ignored": {script: "echo a.go >.gitignore; echo package m >a.go; commit; : >.gitignore", want: "ignored then: a.go"},
		"an ignored link":           {script: "echo a.go >.gitignore; echo package m >../a.go; ln -s ../a.go .; commit", want: "ignored then: a.go"},
		"a source that is left out": {script: "echo a.go >.gitignore; echo package m >a.go; commit", setup: ":", want: `^1\|.* is built without .*: a.go$`},

		"an ignored go.work": {script: `library lib 1; prints lib.N '"example.com/lib"'; echo go.work >.gitignore; commit; go work init . lib; library lib 2`, want: `^1\|$`},
		"a GOWORK that is not looked for": {script: `library lib 1; prints lib.N '"example.com/lib"'; commit; library lib 2; printf 'go 1.21\nuse ./m\nuse ./m/lib\n' >../other.work`,
			variable: "GOWORK=$top/other.work", want: `^1\|$`},
		"a replace in a workspace":     {script: "library lib 1; usesLibrary $PWD/lib; go work init .; commit; library lib 2", want: `^1\|$`},
		"a replace in an absolute use": {script: "library lib 1; usesLibrary $PWD/lib; printf 'go 1.21\\nuse %s\\n' $PWD >go.work; commit; library lib 2", want: `^1\|$`},
		"a replace that is committed":  {script: "library ../lib 1; usesLibrary ../lib; go mod edit -dropreplace example.com/lib; commit; git tag old; usesLibrary ../lib; commit", want: "cannot build old"},
		"a module that a setup edits":  {script: "library ../lib 2; usesLibrary $top/lib; commit", setup: "echo 'package lib; const N = 1' >../lib/n.go", want: `^1\|$`},
		"a vendor beside a setup":      {script: "echo vendor >.gitignore; library ../lib 1; usesLibrary ../lib; go mod vendor; commit; rm -r ../lib", setup: ":", want: `^1\|$`},

		"GOFLAGS into the tree": {script: "cp go.mod alt.mod; commit", variable: "GOFLAGS=-modfile=$top/m/alt.mod", want: "^GOFLAGS names"},
		"CPATH without cgo":     {script: "commit", variable: "CPATH=$top/m", want: `^1\|$`},
		"CPATH into the tree":   {script: `echo 'package m; import "C"' >c.go; commit`, variable: "CPATH=$top/other:$top/m", want: "CPATH names"},
	} {
		t.Run(name, func(t *testing.T) {
			top := t.TempDir()
			run(t, top, "sh", "-ec", prelude+tc.script+"; git tag old 2>/dev/null || :")
			t.Chdir(filepath.Join(top, "m"))
			t.Setenv("GOPROXY", "off")
			if name, value, isSet := strings.Cut(tc.variable, "="); isSet {
				t.Setenv(name, os.Expand(value, func(string) string { return top }))
			}
			assert.Regexp(t, tc.want, describeOldSide(t, tc.setup))
		})
	}
}

func describeOldSide(t *testing.T, setup string) string {
	t.Helper()
	sides, err := revision.Build(t.Context(), revision.Request{Revision: "old", Package: ".", Setup: setup, Temp: t.TempDir()})
	if err != nil {
		return err.Error()
	}
	old := exec.Command(sides[0].Path)
	old.Dir, old.Env = sides[0].Dir, sides[0].Env
	printed, err := old.CombinedOutput()
	require.NoError(t, err)
	return fmt.Sprintf("%s|%s", printed, strings.Join(sides[0].Notes, "\n"))
}

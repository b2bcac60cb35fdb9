//go:build long && unix

package main

import (
	"cmp"
	"context"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/text"
)

// gatePrelude adds to layoutPrelude a gate that fails if it changes any file in or around the repository.
const gatePrelude = layoutPrelude + `
mayRead() { code a.go '"os"; "strconv"' 'func cost() int { data, _ := os.ReadFile('"$1"'); n, _ := strconv.Atoi(string(data)); return max(n, 50) }'; }
readsEarly() { echo data >.gitignore; printf 100 >data; code a.go '"os"' 'var _, missing = os.ReadFile("data"); func cost() int { return 100 };' "$@"; }
generatesInto() { library ../lib; echo "echo 'package lib; func Cost() int { return 100 }' >$1/lib.go" >gen.sh; printf 'package a\n//go:generate sh gen.sh\n' >gen.go; }
regenerate() { commit; slow gen.sh; sh gen.sh; gate --setup "${1:-go generate ./...}"; }
includes() { mkdir include; echo '#define COST 100' >include/cost.h; printf 'package a\n// #include <cost.h>\nimport "C"\nfunc cost() int { return C.COST }\n' >a.go; commit; slow include/cost.h; }
hasModfile() { library lib; library fork; slow fork/lib.go; useLibrary ./lib; cp go.mod alt.mod; commit; sed -i 's,\./lib$,./fork,' alt.mod; }
contents() { find "$top" -name .git -prune -o -type f -print0 | sort -z | xargs -0 cksum; }
gate() {
	before=$(contents)
	status=0; compare bench --against HEAD --rounds 6 --turn 1ms --fail-if-slower 5% "$@" || status=$?
	[ "$before" = "$(contents)" ] || exit 99
	exit $status
}
`

// sharingIn returns the command with which a refusal says to share today's files, with a file in place of any placeholder.
func sharingIn(t *testing.T, refusal, file string) string {
	t.Helper()
	command := regexp.MustCompile(`To share them, .*?(true|cp -R \S+ FILE)`).FindStringSubmatch(refusal)
	require.NotNil(t, command, refusal)
	return strings.ReplaceAll(command[1], "FILE", file)
}

func TestLongAnIgnoredFileIsRefusedWithAWayOnThatWorks(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "git")
	const fast = `code fast.go '' 'func init() { speed = 100 }'; code a.go '' 'var speed = 2400; func cost() int { return speed }'`
	// The advice is to copy the folder of these, since the commit lacks it.
	folders := map[string]string{"gen/n": "gen", "made/lib/lib.go": "made"}
	for name, layout := range map[string]struct{ script, file string }{
		"a table": {`echo data >.gitignore; printf 100 >data; mayRead '"data"'; commit`, "data"},
		"an ignored tool": {`echo bin >.gitignore; mkdir bin; printf '#!/bin/sh\n' >bin/tool; chmod +x bin/tool
			code a.go '"os/exec"' 'func cost() int { if exec.Command("bin/tool").Run() != nil { return 50 }; return 100 }'; commit`, "bin/tool"},
		"a folder with no tracked file": {`echo '*.bin' >.gitignore; mkdir testdata; printf 100 >testdata/big.bin; mayRead '"testdata/big.bin"'; commit`, "testdata/big.bin"},
		"a read after a chdir": {`echo data >.gitignore; mkdir p; printf 100 >p/data; touch p/kept; mayRead '"data"'
			benchmarks '' 'func BenchmarkA(b *testing.B) { b.Chdir("p"); run(b) }'; commit`, "p/data"},
		"a link to a folder outside": {`echo link >.gitignore; mkdir ../data; printf 100 >../data/n; ln -s ../data link; mayRead '"link/n"'; commit`, "link"},
		"a tracked link to a table":  {`echo data >.gitignore; printf 100 >data; ln -s data link; mayRead '"link"'; commit`, "data"},
		"a table of a submodule": {`mkdir ../lib; (cd ../lib; git init -q; echo data >.gitignore; commit); git submodule -q add ../lib lib
			printf 100 >lib/data; mayRead '"lib/data"'; commit; : >lib/.gitignore`, "lib/data"},
		"a table that was ignored":     {`echo gen/ >.gitignore; mkdir gen; printf 100 >gen/n; mayRead '"gen/n"'; commit; : >.gitignore; git add gen`, "gen/n"},
		"a source that was ignored":    {fast + "; echo fast.go >.gitignore; commit; : >.gitignore; git add fast.go", "fast.go"},
		"a source that is a link":      {fast + "; mv fast.go ..; ln -s ../fast.go .; echo fast.go >.gitignore; commit", "fast.go"},
		"a folder that the commit has": {`library lib; echo lib.go >.gitignore; useLibrary ./lib; commit; git rm -rq --cached lib; echo lib >.gitignore`, "lib/lib.go"},
		"a folder in a new folder":     {`library made/lib; echo lib >.gitignore; useLibrary ./made/lib; commit`, "made/lib/lib.go"},
		"a read in init that panics":   {"readsEarly 'func init() { if missing != nil { panic(missing) } }'; commit", "data"},
		"a read in init, and a skip": {`readsEarly; benchmarks '' 'func BenchmarkA(b *testing.B) { run(b) };' \
			'func BenchmarkB(b *testing.B) { if missing != nil { b.Skip() }; b.Run("x", run) }'; commit`, "data"},
		"a read in init, and a failure": {`readsEarly; benchmarks '' 'func BenchmarkA(b *testing.B) { run(b) };' \
			'func BenchmarkB(b *testing.B) { if missing != nil { b.Fatal() }; run(b) }'; commit`, "data"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			out := sh.exits(2, gatePrelude+layout.script+"\ngate")
			assert.Contains(t, out, ": "+layout.file+". ")
			setup := sharingIn(t, out, cmp.Or(folders[layout.file], layout.file))

			out = sh.exits(0, "rm -rf ./*"+gatePrelude+layout.script+"\ngate "+text.Command("--setup", setup))
			assert.Contains(t, out, "no difference")
			assert.NotContains(t, out, "ot compared")
		})
	}
}

func TestLongNothingOfTodaysReachesTheOldSideUnasked(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "git", "gcc", "make")
	for name, layout := range map[string]struct {
		script string
		status int
		want   string
	}{
		"a new tracked table":            {`printf '*\n!*/\n!*.go\n!go.mod\n!n\n' >.gitignore; mayRead '"new/n"'; commit; mkdir new; printf 450 >new/n; gate`, 1, slower},
		"an ignored file that is gone":   {`echo data >.gitignore; mayRead '"data"'; commit; gate`, 0, same},
		"a committed link into the tree": {`printf 100 >data; ln -s "$PWD/data" link; readsFile '"link"'; commit; slow data; gate`, 1, slower},

		"a generator that writes outside": {"generatesInto ../lib; useLibrary ../lib; regenerate", 1, slower},
		"by an absolute replace":          {`generatesInto ../lib; useLibrary "$top/lib"; regenerate`, 1, slower},
		"by a relative link":              {"generatesInto lib; ln -s ../lib lib; useLibrary ./lib; regenerate", 1, slower},
		"by an absolute link":             {`generatesInto lib; ln -s "$top/lib" lib; useLibrary ./lib; regenerate`, 1, slower},
		"by a link beside the repository": {"generatesInto ../link; ln -s lib ../link; useLibrary ../link; regenerate", 1, slower},
		"by an absolute go.work": {`generatesInto ../lib; code a.go '"example.com/lib"' 'func cost() int { return lib.Cost() }'
			(cd ..; go work init "$top/a" "$top/lib"); regenerate`, 1, slower},
		"by make":                     {`generatesInto ../lib; useLibrary ../lib; printf '../lib/lib.go: gen.sh\n\tsh gen.sh\n' >Makefile; regenerate make`, 1, slower},
		"into no module":              {`mkdir ../data; echo 'printf 100 >../data/n' >gen.sh; readsFile '"../data/n"'; regenerate 'sh gen.sh'`, 2, "--setup failed"},
		"data beside a copied module": {`library ../libs/lib; useLibrary ../libs/lib; printf 100 >../libs/n; readsFile '"../libs/n"'; commit; gate --setup true`, 0, same},
		"a module too large to copy":  {"library ../lib; useLibrary ../lib; commit; truncate -s 11G ../lib/big; contents() { :; }; gate --setup true", 2, `cannot copy ../lib \(11.0 GB\)`},
		"a vendored absolute replace": {`library ../lib; useLibrary "$top/lib"; go mod vendor; commit; gate --setup true`, 0, same},

		"CGO_CFLAGS":                  {`includes; export CGO_CFLAGS="-O2 -I$PWD/include"; gate`, 2, `CGO_CFLAGS names /\S+/a/include, .*SRCDIR`},
		"SRCDIR in its place":         {`includes; sed -i '1a // #cgo CFLAGS: -I${SRCDIR}/include' a.go; git commit -qm srcdir a.go; gate`, 1, slower},
		"CGO_CFLAGS through a link":   {`includes; ln -s a "../a link"; export CGO_CFLAGS="'-I$top/a link/include'"; gate`, 2, "CGO_CFLAGS names"},
		"CGO_CFLAGS without cgo":      {`mkdir include; commit; export CGO_CFLAGS=-I$PWD/include; gate`, 0, same},
		"CPATH":                       {`includes; mkdir ../other; export CPATH=$top/other:$PWD/include; gate`, 2, "CPATH names"},
		"-modfile":                    {"hasModfile; export GOFLAGS=-modfile=$PWD/alt.mod; gate", 2, `GOFLAGS names /\S+/a/alt.mod, .*relative`},
		"-modfile, made relative":     {"hasModfile; export GOFLAGS=-modfile=alt.mod; gate", 1, slower},
		"a path that is only cut off": {"commit; export GOFLAGS=-gcflags=-trimpath=$PWD; gate", 0, same},
		"a module cache in the tree":  {"echo .go >.gitignore; mkdir .go; commit; export GOPATH=$PWD/.go GOMODCACHE=$PWD/.go/mod; gate", 0, same},

		"an ignored profile of a library": {"echo default.pgo >.gitignore; touch default.pgo; commit; gate", 0, same},
		"a branch and a tag of one name":  {"commit; git tag v; slow; commit; git branch v; export LC_ALL=C; gate --against v", 1, "git takes v to be .*refname 'v' is ambiguous"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Regexp(t, layout.want, newShell(t).exits(layout.status, gatePrelude+layout.script))
		})
	}
}

func TestLongASetupThatAsksOnTheTerminalFails(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "git")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // it would otherwise wait for ever
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-ec", gatePrelude+"commit; gate --setup 'read password </dev/tty'")
	cmd.Dir = t.TempDir()
	terminal, err := pty.Start(cmd)
	require.NoError(t, err)
	defer terminal.Close()
	shown, _ := io.ReadAll(terminal) // on Linux, a terminal ends with EIO and not EOF
	require.EqualError(t, cmd.Wait(), "exit status 2")
	assert.Regexp(t, "--setup failed.*/dev/tty", string(shown))
}

//go:build long && unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// layoutPrelude makes a module whose benchmark reports cost() as its time, so that no clock is judged.
const layoutPrelude = `
export GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.com GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@example.com
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=protocol.file.allow GIT_CONFIG_VALUE_0=always
commit() { git add -A; git commit -qm next; }
code() { file=$1; imports=$2; shift 2; printf 'package a\nimport (%s)\n%s\n' "$imports" "$*" >"$file"; }
benchmarks() { imports=$1; shift; code a_test.go "\"testing\"; $imports" 'func run(b *testing.B) { b.ReportMetric(1e6*float64(cost()), "ns/op") };' "$@"; }
library() { mkdir -p "$1"; (cd "$1"; go mod init example.com/lib 2>/dev/null; echo 'package lib; func Cost() int { return 100 }' >lib.go); }
useLibrary() { go mod edit -require example.com/lib@v0.0.0 -replace example.com/lib="$1"; code a.go '"example.com/lib"' 'func cost() int { return lib.Cost() }'; }
readsFile() { code a.go '"os"; "strconv"; "runtime"; "path/filepath"' 'func cost() int { _, me, _, _ := runtime.Caller(0); _ = filepath.Dir(me); data, err := os.ReadFile('"$1"'); if err != nil { panic(err) }; n, _ := strconv.Atoi(string(data)); return n }'; }
readsTop() { readsFile 'top() + "/data"'; code top.go '"os/exec"' 'func top() string { out, _ := exec.Command("git", "rev-parse", "--show-toplevel").Output(); return string(out[:len(out)-1]) }'; }
generates() { echo a.go >>.gitignore; echo "echo 'package a; func cost() int { return 100 }' >a.go" >gen.sh; printf 'package a\n//go:generate sh gen.sh\n' >gen.go; }
slow() { sed -i s/100/900/ "${1:-a.go}"; }
top=$PWD hangs= flags=; mkdir a; cd a; git init -q; go mod init example.com/a 2>/dev/null
code a.go '' 'func cost() int { return 100 }'
benchmarks '' 'func BenchmarkA(b *testing.B) { run(b) }'
`

// What the gate says of a cost that slow has changed, and of one that it has not.
const slower, same = `9\.00x slower`, "no difference"

func TestLongTheGateSeesWhatGoTestSees(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "git", "gcc")
	for name, layout := range map[string]struct {
		script string
		status int
		want   string
	}{
		"renamed":                  {"commit; sed -i s/BenchmarkA/BenchmarkB/ a_test.go", 2, "Compared 0 of 2 benchmarks. Not compared: A, B.(?s).*nothing to compare"},
		"deleted":                  {"commit; rm a_test.go", 2, "nothing to compare"},
		"skipped":                  {"commit; sed -i 's/{ run(b) }/{ b.Skip(42) }/' a_test.go", 2, `skipped on the other side(?s).*A@tree skipped itself: a_test.go:3: 42.*nothing to compare`},
		"skipped in a later round": {`benchmarks '"os"' 'func BenchmarkA(b *testing.B) { if os.Getenv("YUTDIFF_ROUND") == "2" { b.SkipNow() }; run(b) }'; commit`, 2, "skipped itself: it gave no reason"},
		"behind a tag":             {"commit; sed -i '1i //go:build slow' a_test.go", 2, "nothing to compare"},
		"a cold first call": {`benchmarks '"time"' 'var calls int; func BenchmarkA(b *testing.B) { run(b); if calls++; calls == 1 { time.Sleep(5 * time.Millisecond); b.ReportMetric(1e12, "ns/op") } }'
			commit; slow`, 1, slower},
		"a submodule": {"library ../lib; (cd ../lib; git init -q; commit); git submodule -q add ../lib lib; useLibrary ./lib; commit; slow lib/lib.go", 1, slower},
		"a removed submodule": {`library ../lib; (cd ../lib; git init -q; commit); git submodule -q add ../lib lib; useLibrary ./lib; commit
			git rm -q lib; go mod edit -droprequire example.com/lib -dropreplace example.com/lib; code a.go '' 'func cost() int { return 900 }'`, 1, slower},
		"changed testdata":                    {`mkdir testdata; printf 100 >testdata/n; readsFile '"testdata/n"'; commit; slow testdata/n`, 1, slower},
		"moved data":                          {`printf 100 >old; readsFile '"old"'; commit; mv old new; readsFile '"new"'`, 0, same},
		"runtime.Caller":                      {`printf 100 >data; readsFile 'filepath.Join(filepath.Dir(me), "data")'; commit`, 0, same},
		"ignored source":                      {"echo a.go >.gitignore; commit", 2, `HEAD lacks files that the benchmarks use.*: a.go\. .*cp -R /.*/a/FILE FILE`},
		"ignored source that suits both":      {`echo a.go >.gitignore; commit; set -- --setup "cp $PWD/a.go ."`, 0, same},
		"generated source":                    {"generates; commit; slow gen.sh; sh gen.sh", 2, "ignored then: a.go"},
		"generated source, made anew":         {"generates; commit; slow gen.sh; sh gen.sh; set -- --setup 'go generate ./...'", 1, slower},
		"generated data, made anew":           {`echo data >.gitignore; echo 'printf 100 >data' >gen.sh; readsFile '"data"'; commit; slow gen.sh; sh gen.sh; set -- --setup 'sh gen.sh'`, 1, slower},
		"a setup in a folder below the top":   {"mkdir p; mv *.go p; cd p; generates; commit; slow gen.sh; sh gen.sh; set -- --setup 'sh gen.sh'", 1, slower},
		"a setup from outside the repository": {"commit; pkg=$PWD; cd ..; git init -q; git commit -q --allow-empty -m outer; goTest=true; set -- --setup 'touch made'", 2, "the copy has none of"},
		"a setup that fails":                  {"commit; set -- --setup 'echo no such generator; exit 3'", 2, `--setup failed \(exit status 3\): no such generator`},
		"a setup that makes too little":       {"echo a.go >.gitignore; commit; set -- --setup true", 2, "undefined: cost.*files that git ignores.*: a.go"},
		"a setup beside an unsuitable vendor": {`echo vendor >.gitignore; generates; library ../lib; useLibrary ../lib; commit
			library ../fork; useLibrary ../fork; go mod vendor; slow gen.sh; sh gen.sh; set -- --setup 'go generate ./...'`, 1, slower},
		"a setup that makes a module of the go.work": {`printf 'go.work*\nlib\n' >.gitignore; library lib; go work init . ./lib
			code a.go '"example.com/lib"' 'func cost() int { return lib.Cost() }'; commit; set -- --setup "cp -R $PWD/lib lib"`, 0, same},
		"an ignored header that go does not list": {`echo include >.gitignore; mkdir include; echo '#define COST 100' >include/cost.h
			printf 'package a\n// #include "include/cost.h"\nimport "C"\nfunc cost() int { return C.COST }\n' >a.go; commit`, 2, "cost.h: No such file.*no commit holds.*cp -R /.*/a/FILE FILE"},
		"a large ignored file that the old side writes": {`echo out >.gitignore; truncate -s 20M out; code a.go '"os"' 'func cost() int { os.WriteFile("out", nil, 0o600); return 100 }'
			commit; code a.go '"os"' 'func cost() int { info, _ := os.Stat("out"); return 5 * int(info.Size()>>20) }'`, 0, same},
		"a large ignored file that must be regular": {`echo data >.gitignore; mkdir data; truncate -s 20M data/big
			code a.go '"os"' 'func cost() int { all, _ := os.ReadDir("data"); if all[0].Type().IsRegular() { return 900 }; return 100 }'; commit; set -- --setup true`, 0, same},
		"many ignored files that nothing uses": {"echo big >.gitignore; truncate -s 11G big; commit", 0, same},
		"too many ignored files":               {"echo 'big*' >.gitignore; mkdir big1 big2; truncate -s 4G big1/a; truncate -s 7G big2/a; commit; set -- --setup true", 2, `11.0 GB.* big2 \(7.00 GB\), big1 .*git worktree add`},
		"-mod=vendor with an ignored vendor":   {"echo vendor >.gitignore; library lib; useLibrary ./lib; commit; slow lib/lib.go; go mod vendor; export GOFLAGS=-mod=vendor", 1, slower},
		"a replace beside a link":              {"mkdir ../way; ln -s ../a ../way/link; cd ../way/link; library $top/way/lib; useLibrary ../lib; commit", 0, same},
		"a go.work beside a link": {`mkdir ../way; ln -s ../a ../way/link; cd ../way; library lib; go work init link lib; cd link
			code a.go '"example.com/lib"' 'func cost() int { return lib.Cost() }'; commit; sed -i 's/return/return 9 */' a.go`, 1, slower},
		"vendor":                 {"library ../lib; useLibrary ../lib; go mod vendor; commit; slow ../lib/lib.go; go mod vendor", 1, slower},
		"a new vendor":           {"library lib; useLibrary ./lib; commit; slow lib/lib.go; go mod vendor", 1, slower},
		"an uncommitted replace": {`library ../lib; useLibrary ../lib; go mod edit -dropreplace example.com/lib; commit; useLibrary ../lib`, 0, same},
		"a linked folder":        {"library real; ln -s real lib; useLibrary ./lib; commit; slow real/lib.go", 1, slower},
		"a moved file":           {"commit; mv a.go b.go; slow b.go", 1, slower},
		"a header of cgo": {`mkdir include; echo '#define COST 100' >include/cost.h
			printf 'package a\n// #include "include/cost.h"\nimport "C"\nfunc cost() int { return C.COST }\n' >a.go; commit; slow include/cost.h`, 1, slower},
		"a name within a name": {`benchmarks '' 'func BenchmarkA(b *testing.B) { b.Run("memo", run); b.Run("memo/warm", run) }'; commit; slow`, 1, "Compared 2 of 2"},
		"text without a newline": {`benchmarks '"fmt"' 'func BenchmarkA(b *testing.B) { fmt.Print("loading... "); b.Run("x", func(b *testing.B) { run(b); fmt.Print("done") }) }'
			commit; slow`, 1, slower},
		"a parent that fails": {`benchmarks '' 'func BenchmarkA(b *testing.B) { b.Run("x", run); b.Run("y", run); if false { b.Fatal("they differ") } }'
			commit; sed -i s/false/true/ a_test.go`, 1, "they differ"},
		"a sibling that is needed": {`benchmarks '' 'func BenchmarkA(b *testing.B) { n := 0; b.Run("x", func(b *testing.B) { n = 1; run(b) }); b.Run("y", func(b *testing.B) { _ = 1 / n; run(b) }) }'
			commit`, 0, "Compared 2 of 2"},
		"a TestMain that fails": {`commit; code main_test.go '"os"; "testing"' 'func TestMain(m *testing.M) { m.Run(); os.Exit(3) }'`, 1, "TestMain@tree does not pass"},
		"a hang":                {`commit; code a.go '"time"' 'func cost() int { time.Sleep(time.Hour); return 100 }'; flags='--time-limit 1s'; hangs=1`, 1, "TLE"},
		"a pattern of no child": {"commit; flags='--bench A/nosuch'; pattern=A/nosuch", 2, "no benchmark"},
		"a hook in a linked worktree": {`mkdir p; mv *.go p; commit; git worktree add -q ../linked; cd ../linked
			export GIT_DIR=$(git rev-parse --absolute-git-dir); export GIT_INDEX_FILE=$GIT_DIR/index; slow p/a.go; pkg=./p`, 1, slower},
		"a moved submodule": {`library ../lib; (cd ../lib; git init -q; commit); git submodule -q add --name x ../lib lib; useLibrary ./lib; commit
			git mv lib moved; useLibrary ./moved; slow moved/lib.go`, 1, slower},
		"an ignored vendor": {"echo vendor >.gitignore; library ../lib; useLibrary ../lib; go mod vendor; commit; rm -r ../lib", 0, same},
		"an ignored vendor of another dependency": {`echo vendor >.gitignore; library ../lib; useLibrary ../lib; commit
			library ../fork; slow ../fork/lib.go; useLibrary ../fork; go mod vendor`, 1, "without the vendor folder(?s).*" + slower},
		"an ignored vendor of a changed folder": {"echo vendor >.gitignore; library lib; useLibrary ./lib; commit; slow lib/lib.go; go mod vendor", 1, slower},
		"ignored source for the new code":       {`echo b.go >.gitignore; commit; code b.go '' 'var _ = added'; code a.go '' 'const added = 900; func cost() int { return added }'; set -- --setup true`, 1, slower},
		"a commit older than go.mod":            {"mv go.mod ..; commit; mv ../go.mod .", 2, "it has no go.mod"},
		"an absolute path into the tree":        {`library lib; useLibrary "$PWD/lib"; commit; slow lib/lib.go`, 1, slower},
		"a GOWORK of its own": {`library lib; code a.go '"example.com/lib"' 'func cost() int { return lib.Cost() }'; commit; slow lib/lib.go
			mkdir ../work; (cd ../work; go work init "$top/a" ../a/lib); export GOWORK=$top/work/go.work`, 1, slower},
		"an ignored go.work with a new module": {"echo 'go.work*' >.gitignore; commit; library lib; go work init . ./lib; slow", 1, slower},
		"an untracked go.work":                 {`library ../lib; code a.go '"example.com/lib"' 'func cost() int { return lib.Cost() }'; commit; go work init . ../lib`, 0, "not committed(?s).*" + same},
		"a large embedded file": {`echo data >.gitignore; mkdir data; truncate -s 20M data/big; echo >data/small
			code a.go '"embed"' "$(printf '//go:embed data\nvar data embed.FS; func cost() int { all, _ := data.ReadDir("data"); return 100 * len(all) }')"; commit; set -- --setup "cp -R $PWD/data ."`, 0, same},
		"an old side that writes an ignored file": {`echo out >.gitignore; echo mine >out; code a.go '"os"' 'func cost() int { os.WriteFile("out", nil, 0o600); return 100 }'
			commit; code a.go '"os"' 'func cost() int { data, _ := os.ReadFile("out"); return 20 * len(data) }'`, 0, same},
		"a top folder that git names":                   {`printf 100 >data; readsTop; commit; slow data`, 1, slower},
		"a temporary folder in the tree":                {`echo tmp >.gitignore; mkdir tmp; export TMPDIR=$PWD/tmp; commit; slow`, 1, slower},
		"too noisy to tell":                             {`commit; code a.go '"os"' 'func cost() int { if os.Getenv("YUTDIFF_ROUND") == "3" { return 100 }; return 1000 }'`, 2, "too noisy to tell(?s).*More --rounds"},
		"a margin of 1%":                                {"commit; sed -i s/100/102/ a.go; flags='--fail-if-slower 1%'", 1, `1\.02x slower .*beyond the margin`},
		"a second package":                              {"commit; flags='--pkg ./b'", 2, "takes one value"},
		"a top folder that git names, with GIT_DIR set": {`printf 100 >data; readsTop; commit; slow data; export GIT_DIR=$PWD/.git GIT_WORK_TREE=$PWD`, 1, slower},
		"a hook of a repository that lies elsewhere": {`printf 100 >data; readsTop; mkdir p; mv *.go p; commit; slow data; mv .git ../elsewhere
			export GIT_DIR=../elsewhere GIT_WORK_TREE=.; pkg=./p; goTest="env GIT_DIR=$top/elsewhere GIT_WORK_TREE=$PWD go test"`, 1, slower},
		"-short in GOFLAGS": {`benchmarks '' 'func BenchmarkA(b *testing.B) { run(b) }; func BenchmarkLong(b *testing.B) { if testing.Short() { b.Skip() }; b.Fatal() }'
			commit; export GOFLAGS=-short`, 0, "on both sides, Long skipped itself(?s).*Compared 1 of 2"},
		"-skip in GOFLAGS": {`benchmarks '' 'func BenchmarkA(b *testing.B) { run(b) }; func BenchmarkLong(b *testing.B) { b.Fatal() }'
			commit; export GOFLAGS=-skip=Long`, 0, "Compared 1 of 1"},
		"a smudge filter": {`printf 100 >data; readsFile '"data"'; echo 'data filter=f' >.gitattributes
			git config filter.f.clean 'tr 1 2'; git config filter.f.smudge 'tr 2 1'; commit`, 0, same},
		"a smudge filter that fails in the copy": {`printf 100 >data; readsFile '"data"'; echo 'data filter=f' >.gitattributes; echo 'tr 2 1' >key; echo key >.gitignore
			git config filter.f.clean 'tr 1 2'; git config filter.f.smudge 'sh key'; commit`, 2, "data: smudge filter f failed"},
		"a revision by its words": {`git add -A; git commit -qm 'first words'; slow; commit; set -- --against ':/first words'`, 1, slower},
		"a shallow clone":         {`commit; slow; commit; git clone -q --depth 1 "file://$PWD" ../shallow; cd ../shallow; flags='--against HEAD~1'`, 2, "fetch more"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			out := sh.exits(layout.status, layoutPrelude+layout.script+`
				[ "$hangs" ] || ${goTest:-go test} -run '^$' -bench "${pattern:-.}" -benchtime 1x ${pkg:-.} >"$top/go-test.txt" || true
				before=$(`+snapshot+`)
				status=0; compare bench --against HEAD --pkg ${pkg:-.} --rounds 6 --turn 1ms --fail-if-slower 5% $flags "$@" || status=$?
				[ "$before" = "$(`+snapshot+`)" ] || exit 99
				exit $status`)
			assert.Regexp(t, layout.want, out)

			byGoTest, _ := os.ReadFile(filepath.Join(sh.dir, "go-test.txt")) // a hang leaves none
			timed := regexp.MustCompile(`(?m)^\S+@tree +[\d.]+ `).FindAllString(out, -1)
			if layout.status != 2 {
				assert.Len(t, timed, strings.Count(string(byGoTest), " ns/op"), out)
			}
		})
	}
}

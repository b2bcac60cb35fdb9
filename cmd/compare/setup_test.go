//go:build long && unix

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/text"
)

// setupPrelude adds to gatePrelude some repositories whose code makes the files that git ignores.
const setupPrelude = gatePrelude + `
generate='go generate ./...'
generatesCode() { echo made.go >>.gitignore; echo "echo 'package a; const made = 100' >made.go" >gen.sh; printf 'package a\n//go:generate sh gen.sh\n' >gen.go; sh gen.sh; }
makesTable() { echo data >.gitignore; printf 'data: Makefile\n\tprintf 100 >data\n' >Makefile; mayRead '"data"'; commit; slow Makefile; make -s; }
runs() { code a.go '"os/exec"; "strconv"' 'func cost() int { out, _ := exec.Command('"$1"').Output(); n, _ := strconv.Atoi(string(out)); return max(n, 50) }'; }
makesTool() {
	echo bin/tool >.gitignore; printf '#!/bin/sh\nprintf 100' >tool.sh; runs "\"$1\""
	printf 'bin/tool: tool.sh\n\tmkdir -p bin; cp tool.sh bin/tool; chmod +x bin/tool\n' >Makefile
	commit; slow tool.sh; make -s
}
walks() { code a.go '"os"; "io/fs"; "path/filepath"' 'func cost() (n int) {
	filepath.Walk("'"$1"'", func(path string, _ fs.FileInfo, _ error) error { if filepath.Ext(path) == ".bin" { os.ReadFile(path); n += 100 }; return nil }); return n }'; }
`

// A gateCase is a script that ends by running the gate, and what must come of it.
type gateCase struct {
	script    string
	status    int
	want, not string // patterns for the output; the second may be empty
}

func runGateCases(t *testing.T, cases map[string]gateCase) {
	t.Helper()
	solvertest.NeedTools(t, "git", "make")
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out := newShell(t).exits(tc.status, setupPrelude+tc.script)
			assert.Regexp(t, tc.want, out)
			if tc.not != "" {
				assert.NotRegexp(t, tc.not, out)
			}
		})
	}
}

func TestLongTheOldSideHasOnlyWhatItsSetupMakes(t *testing.T) {
	t.Parallel()
	runGateCases(t, map[string]gateCase{
		"a table that the command does not make": {`makesTable; gate --setup "$generate"`, 2, `ignored then: data\. Add to --setup a step`, "--setup true"},
		"a table that it makes":                  {`makesTable; gate --setup "$generate && make"`, 1, slower, "compare: [0-9a-f]{7}"},
		"a tool that the command does not make":  {`makesTool bin/tool; gate --setup "$generate"`, 2, `ignored then: bin/tool\. `, ""},
		"a tool that it makes":                   {"makesTool bin/tool; gate --setup make", 1, slower, ""},
		"a cache that the benchmark writes": {`generatesCode; echo cache >>.gitignore
			code a.go '"os"; "strconv"' 'func cost() int { if _, err := os.Stat("cache"); err != nil { os.WriteFile("cache", []byte("100"), 0o600) }
				data, _ := os.ReadFile("cache"); n, _ := strconv.Atoi(string(data)); return n * made }'
			commit; slow; go test -bench . -benchtime 1x >/dev/null; gate --setup "$generate"`, 1, slower, ""},

		"today's files, of which one is opened": {`printf 'data\nunread\n' >.gitignore; printf 100 >data; touch unread; mayRead '"data"'; commit; gate --setup true`,
			0, "was given today's files that git ignores.* would pass.* at least these: data\n", "unread"},
		"today's files, of which one is read in init": {"readsEarly; commit; gate --setup true", 0, "was given today's files that git ignores.* would pass\n", "data"},
		"a file that the commit has": {`printf 100 >data; mayRead '"data"'; commit; git rm -q --cached data; echo data >.gitignore; slow data; gate --setup true`,
			1, slower, "was given"},
		"a source that the command does not make": {`echo fast.go >.gitignore; code fast.go '' ''; commit; gate --setup "$generate"`, 0, "is built without .*: fast.go\n", ""},
		"a source that comes after the build":     {`echo fast.go >.gitignore; code fast.go '' ''; commit; gate --setup true`, 0, "is built without .*: fast.go\n", ""},
		"much that is not copied":                 {`echo big >.gitignore; truncate -s 11G big; commit; contents() { :; }; gate --setup "$generate"`, 0, same, ""},
	})
}

func TestLongTheGuardRefusesOnlyWhatTheOldSideAsksForInVain(t *testing.T) {
	t.Parallel()
	const newBenchmark = `echo data >.gitignore; commit; touch data; code b_test.go '"os"; "testing"' 'func BenchmarkB(b *testing.B) { os.ReadFile("data"); run(b) }'; `
	runGateCases(t, map[string]gateCase{
		"a file that a walk passes": {"echo .DS_Store >.gitignore; touch .DS_Store a.bin; walks .; commit; gate", 0, same, ""},
		"a log with a new name": {`echo '*.log' >.gitignore; code a.go '"fmt"; "os"' 'func cost() int { os.WriteFile(fmt.Sprintf("run-%d.log", os.Getpid()), nil, 0o600); return 100 }'
			commit; contents() { :; }; gate`, 0, same, ""},
		"a file of a new benchmark": {newBenchmark + "gate", 0, "Compared 1 of 2", ""},

		"a file of a listed folder":   {"echo big.bin >.gitignore; touch a.bin big.bin; walks .; commit; gate", 2, `ignored then: big.bin\. `, ""},
		"a file two folders below it": {"echo big.bin >.gitignore; mkdir -p x/y; touch a.bin x/y/big.bin; walks .; commit; gate", 2, `ignored then: x/y/big.bin\. `, ""},
		"a folder that is missed":     {"echo big.bin >.gitignore; mkdir x; touch x/big.bin; walks x; commit; gate", 2, `ignored then: x/big.bin\. `, ""},
		"a file that is looked for": {`echo data >.gitignore; touch data
			code a.go '"os"' 'func cost() int { if _, err := os.Stat("data"); err == nil { os.ReadFile("data") }; return 100 }'; commit; gate`, 2, `ignored then: data\. `, ""},
		"an old side that dies": {`echo data >.gitignore; printf 100 >data; readsFile '"data"'; commit; gate --setup "$generate"`, 2, `ignored then: data\. `, ""},
	})
}

// In each, the code is nine times slower, and the old side would be timed on a default that hides it.
func TestLongTheGuardBelievesTheOldSidesOwnLog(t *testing.T) {
	t.Parallel()
	const tables = `echo '*.bin' >.gitignore
		usesTable() { code a.go '"os"; "strconv"' 'func cost() int { data, err := os.ReadFile("'$1'"); if err != nil { return 1000 }; n, _ := strconv.Atoi(string(data)); return n }'; }
		usesNone() { code a.go '' 'func cost() int { return 900 }'; }; `
	const renames = tables + "printf 100 >v1.bin; usesTable v1.bin; commit; printf 900 >v2.bin; usesTable v2.bin; "
	const asksCat = tables + `printf 100 >n.bin; code a.go '"os"; "os/exec"; "strconv"' 'func cost() int { if _, err := os.Stat("n.bin"); err != nil { return 1000 }
		out, _ := exec.Command("cat", "n.bin").Output(); n, _ := strconv.Atoi(string(out)); return 1 * n }'; commit; sed -i 's/1 \* n/9 * n/' a.go; `
	const drops = tables + "printf 100 >n.bin; usesTable n.bin; commit; usesNone; "
	const scratch = `code a.go '"os"' 'func cost() int { os.Stat("tmp"); os.Stat("tmp/none"); return 100 }'; echo tmp >.gitignore; commit; `
	runGateCases(t, map[string]gateCase{
		"a renamed table":                      {renames + "gate", 2, `ignored then: v1\.bin\. `, "faster"},
		"a renamed table, shared":              {renames + "gate --setup true", 1, slower, ""},
		"a table that another program reads":   {asksCat + "gate", 2, `ignored then: n\.bin\. `, "faster"},
		"the same, shared":                     {asksCat + "gate --setup true", 1, slower, ""},
		"a table that only the old code reads": {drops + "gate", 2, `ignored then: n\.bin\. `, "faster"},
		"one that the command does not make":   {drops + `gate --setup "$generate"`, 2, `ignored then: n\.bin\. `, "faster"},
		"one that it makes":                    {drops + "gate --setup 'printf 100 >n.bin'", 1, slower, ""},
		"one behind an ignored link": {tables + "mkdir ../data; printf 100 >../data/n; ln -s ../data link.bin; usesTable link.bin/n; commit; usesNone; gate",
			2, `ignored then: link\.bin\. `, "faster"},

		"a scratch folder":           {scratch + "mkdir tmp; touch tmp/other; gate", 0, same, ""},
		"a link to a scratch folder": {scratch + "mkdir ../tmp; ln -s ../tmp .; gate", 0, same, ""},
	})
}

func TestLongARefusalOffersNoCopyOfAGeneratedFile(t *testing.T) {
	t.Parallel()
	const slowGenerator = "generates; commit; slow gen.sh; sh gen.sh; "
	const buildsGenerator = `printf 'a.go\nbin\n' >.gitignore; mkdir -p cmd/gen; printf 'package a\n//go:generate gen\n' >gen.go
		echo 'package main; import "os"; func main() { os.WriteFile("a.go", []byte("package a; func cost() int { return 100 }"), 0o600) }' >cmd/gen/main.go
		commit; slow cmd/gen/main.go; GOBIN=$top/installed go install ./cmd/gen; export PATH=$top/installed:$PATH; $generate; `
	runGateCases(t, map[string]gateCase{
		"generated source":              {slowGenerator + "gate", 2, `ignored then: a\.go\. .*--setup 'go generate \./\.\.\.'.*must build it.*leftover`, `cp [^,]*a\.go|--setup true`},
		"the advice on it":              {slowGenerator + `gate --setup "$generate"`, 1, slower, ""},
		"a generator of the repository": {buildsGenerator + `gate --setup 'go build -o bin/ ./cmd/gen && PATH=$PWD/bin:$PATH go generate ./...'`, 1, slower, ""},
	})
}

func TestLongAVariableLeadsTheOldSideIntoItsCopy(t *testing.T) {
	t.Parallel()
	const builds = `library lib; mkdir tool; echo 'package main; import ("fmt"; "example.com/lib"); func main() { fmt.Print(lib.Cost()) }' >tool/main.go
		runs '"go", "run", "example.com/a/tool"'; `
	const reads = `mkdir v1; printf 100 >v1/n; readsFile 'os.Getenv("DATA") + "n"'; `
	runGateCases(t, map[string]gateCase{
		"a tool on PATH":                 {"makesTool tool; export PATH=$PWD/bin:$PATH; gate --setup make", 1, slower, ""},
		"a tool that the copy lacks":     {`makesTool tool; export PATH=$PWD/bin:$PATH; gate --setup "$generate"`, 2, `ignored then: bin/tool\. `, ""},
		"a tool that its folder lacks":   {"mkdir bin; touch bin/kept; makesTool tool; export PATH=$PWD/bin:$PATH; gate", 2, `ignored then: bin/tool\. `, ""},
		"a GOWORK in the tree":           {builds + "go work init . lib; commit; slow lib/lib.go; export GOWORK=$PWD/go.work; gate", 1, slower, ""},
		"a GOWORK beside it":             {builds + "commit; slow lib/lib.go; mkdir ../work; (cd ../work; go work init ../a $top/a/lib); export GOWORK=$top/work/go.work; gate", 1, slower, ""},
		"a closing slash":                {reads + "commit; slow v1/n; export DATA=$PWD/v1/; gate", 1, slower, ""},
		"a link to the tree":             {reads + "commit; slow v1/n; ln -s a ../link; export DATA=$top/link/v1/; gate", 1, slower, ""},
		"a link that has another target": {reads + "ln -s v1 now; commit; cp -R v1 v2; slow v2/n; ln -sfn v2 now; export DATA=$PWD/now/; gate", 1, slower, ""},
		"a path that the copy lacks":     {reads + "mv v1 ..; commit; mv ../v1 .; export DATA=$PWD/v1/; gate", 0, same, ""},
	})
}

func TestLongAnIgnoredFileIsBlamedOnlyWithACause(t *testing.T) {
	t.Parallel()
	const stray = "echo .DS_Store >>.gitignore; touch .DS_Store; "
	runGateCases(t, map[string]gateCase{
		"an old failure that is mended": {stray + `benchmarks '' 'func BenchmarkA(b *testing.B) { run(b) }; func BenchmarkB(b *testing.B) { b.Fatal("wrong"); run(b) }'
			commit; sed -i 's/b.Fatal("wrong");//' a_test.go; gate`, 0, "wrong(?s).*Compared 1 of 2", "DS_Store|may lack"},
		"an old side that does not start": {stray + `code b.go '' 'func init() { panic("boom") }'; commit; rm b.go; gate`, 2, "do not start: panic: boom", "DS_Store|may lack"},
		"a build that lacks generated code": {`generates; echo solver.test >>.gitignore; echo 'package a; var solver = "solver.test" + 1' >b.go; commit; rm b.go; touch solver.test; gate --setup true`,
			2, `its build does not get: a\.go\. .*cp -R /\S+/FILE FILE`, "--setup true"},
		"a build that is only broken": {stray + "echo broken >b.go; commit; rm b.go; gate", 2, "cannot build HEAD", "DS_Store"},
	})
}

func TestLongASetupDoesNotReachTheUsersRepositories(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "git")
	const worktree = `library ../main; (cd ../main; git init -q; commit; git tag v1; git worktree add -q ../lib); useLibrary ../lib; commit; git tag v1; `
	for name, script := range map[string]string{
		"by a .git file":     "",
		"by looking upwards": "echo tmp >.git/info/exclude; mkdir tmp; export TMPDIR=$PWD/tmp; ",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			out, _ := sh.run(setupPrelude + worktree + script + "gate --setup 'git -C ../lib checkout v1'")
			assert.Contains(t, out, "--setup failed")
			sh.exits(0, "git -C lib symbolic-ref HEAD; git -C a symbolic-ref HEAD")
		})
	}
}

func TestLongAdviceUnderASetupAddsToIt(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "git")
	const reads = `echo data >>.gitignore; mkdir data; printf 1 >data/n; mayRead '"data/n"'; sed -i 's/max(n, 50)/made * (n + 1)/' a.go; `
	const needsIt = `benchmarks '' 'func BenchmarkA(b *testing.B) { if missing != nil { b.Fatal() }; run(b) }'; `
	for name, tc := range map[string]struct{ script, file string }{
		"ignored data":                      {reads, "data"},
		"a folder that the benchmark makes": {reads + `code folder.go '"os"' 'var _ = os.Mkdir("data", 0o700)'; `, "data"},
		"a read in init":                    {`readsEarly; echo made.go >>.gitignore; sed -i 's/return 100/return made/' a.go; ` + needsIt, "data"},
		"an ignored source":                 {`echo a.go >>.gitignore; code a.go '' 'func cost() int { return made }'; `, "a.go"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			script := setupPrelude + "generatesCode; " + tc.script + "commit; slow gen.sh; sh gen.sh; gate "
			out := sh.exits(2, script+"--setup 'sh gen.sh'")
			assert.Contains(t, out, "Add to --setup a step")
			setup := text.Command("--setup", "sh gen.sh && "+sharingIn(t, out, tc.file))
			assert.Regexp(t, slower, sh.exits(1, "rm -rf ./*"+script+setup))
		})
	}
}

//go:build long && linux

package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/perf/benchfmt"

	"github.com/yutdiff/yutdiff/internal/game/gen"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// This is a differential test of the gate. A seed draws a repository and a change.
// Each benchmark reports a constant from one of its files, so load has no say. The gate's
// two columns must be what go test prints in two fresh clones with build caches of their own.

var gateSeeds = flag.String("seeds", "1-4", "the seeds of the repositories, such as 7,100-200")

// A layout is one way in which a benchmark comes by its constant. Its scripts run in the package's folder.
type layout struct {
	name      string
	imports   string
	constant  string // a Go expression
	commits   string // writes what the first commit has
	supplies  string // writes what no commit has, which a fresh clone needs too
	generates string // a line of the committed generator, which writes a file that no commit has
	isIgnored bool   // the constant is in a file of the repository that git ignores
	copies    string // an ignored folder that no generator makes, which a --setup must copy
	change    string // or empty, if the constant is in no commit
	excludes  string // the name of a layout that it cannot be combined with
}

var layouts = []layout{
	{name: "Source", constant: "source", commits: "go_file source.go 'const source = 100'", change: "slow source.go"},
	{name: "MovedSource", constant: "moved", commits: "go_file here.go 'const moved = 100'", change: "mv here.go there.go; slow there.go"},
	{name: "Testdata", constant: `read("testdata/n")`, commits: "put testdata/n 100", change: "slow testdata/n"},
	{name: "OtherData", constant: `read(top + "/data/n")`, commits: `put "$top/data/n" 100`, change: `slow "$top/data/n"`},
	{name: "Caller", constant: `read(ownFolder() + "/beside")`, commits: "put beside 100", change: "slow beside", excludes: "Trimpath"},
	{name: "Trimpath", constant: "1", supplies: "export GOFLAGS=-trimpath"},
	{name: "IgnoredData", isIgnored: true, constant: `read("ignored/n")`, supplies: "put ignored/n 300", copies: "ignored"},
	{name: "OverwrittenData", constant: `overwrite("ignored.db")`, supplies: "truncate -s 20M ignored.db"},
	{name: "GeneratedData", isIgnored: true, constant: `read("ignored.data")`, generates: "echo 100 >ignored.data", change: "slow generate/GeneratedData"},
	{name: "OptionalTable", isIgnored: true, constant: `readIfThere("tables/ignored.n")`, generates: "mkdir -p tables; echo 100 >tables/ignored.n", change: "slow generate/OptionalTable"},
	{name: "GeneratedSource", isIgnored: true, constant: "generated", generates: "echo 'package main; const generated = 100' >ignored.go", change: "slow generate/GeneratedSource"},
	{name: "GeneratedEmbedded", isIgnored: true, constant: "number(embedded)", generates: "echo 100 >ignored.txt", change: "slow generate/GeneratedEmbedded",
		commits: `go_file embed.go 'import _ "embed"' '//go:embed ignored.txt' 'var embedded string'`},
	{name: "GeneratedHeader", isIgnored: true, constant: "fromGenerated()", generates: "mkdir -p include; echo '#define MADE 100' >include/ignored.h", change: "slow generate/GeneratedHeader",
		commits: `go_file made.go '// #include "include/ignored.h"' 'import "C"' 'func fromGenerated() int { return C.MADE }'`},
	{name: "Assembly", constant: "fromAssembly()", change: "slow include/asm.h", commits: `
		put include/asm.h '#define COST 100'; mkdir -p asm
		printf 'package asm\nvar Cost int64\n' >asm/asm.go
		printf '#include "../include/asm.h"\nDATA ·Cost(SB)/8, $COST\nGLOBL ·Cost(SB), 16, $8\n' >asm/asm.s
		go_file assembly.go "import \"$package/asm\"" 'func fromAssembly() int { return int(asm.Cost) }'`},
	{name: "CHeader", constant: "fromHeader()", change: "slow include/c.h", commits: `put include/c.h '#define COST 100'
		go_file header.go '// #include "include/c.h"' 'import "C"' 'func fromHeader() int { return C.COST }'`},
	{name: "CInc", constant: "fromInc()", change: "slow cost.inc", commits: `put cost.inc '#define INC 100'
		go_file inc.go '// #include "cost.inc"' 'import "C"' 'func fromInc() int { return C.INC }'`},
	{name: "Profile", constant: "callHot(0)", commits: "go_file hot.go '" + hotCode + "'", change: "profile_hot"},
	{name: "Toolchain", constant: "100 + 800*len(toolchain)", change: "go mod edit -toolchain go1.99.0", excludes: "NewWorkspace IgnoredWorkspace"},
	{name: "Submodule", imports: `"example.com/sub"`, constant: "sub.Cost", change: `slow "$top/sub/lib.go"; (cd "$top/sub"; commit; git push -q origin HEAD:refs/heads/next)`,
		commits: `library "$origin/sub" sub; (cd "$origin/sub"; git init -q; commit); (cd "$top"; git submodule -q add "$origin/sub" sub); use sub "$up/sub"`},
	{name: "LinkedFolder", imports: `"example.com/linked"`, constant: "linked.Cost", change: `slow "$top/real/lib.go"`,
		commits: `library "$top/real" linked; ln -s real "$top/linked"; use linked "$up/linked"`},
	{name: "OutsideModule", imports: `"example.com/outside"`, constant: "outside.Cost", commits: `use outside "$up/../outside"`,
		supplies: `library "$top/../outside" outside`},
	{name: "GeneratedOutside", imports: `"example.com/beside"`, constant: "beside.Cost", commits: `use beside "$up/../beside"`, excludes: "Vendor",
		supplies: `library "$top/../beside" beside`, change: "slow generate/GeneratedOutside",
		generates: `echo 'package beside; const Cost = 100' >$TO_TOP/../beside/lib.go`},
	{name: "NewWorkspace", imports: `"example.com/forked"`, constant: "forked.Cost", excludes: "Vendor IgnoredWorkspace",
		commits: `library "$top/forked" forked; use forked "$up/forked"`,
		change:  `library "$top/fork" forked; slow "$top/fork/lib.go"; (cd "$top"; go work init "$module" fork)`},
	{name: "IgnoredWorkspace", imports: `"example.com/member"`, constant: "member.Cost", excludes: "Vendor", change: `slow "$top/member/lib.go"`,
		commits: `library "$top/member" member; echo 'go.work*' >>"$top/.gitignore"`, supplies: `(cd "$top"; go work init "$top/$module" member)`},
	{name: "Vendor", imports: `"example.com/vendored"`, constant: "vendored.Cost", change: `slow "$top/vendored/lib.go"`,
		commits: `library "$top/vendored" vendored; use vendored "$up/vendored"; vendors=1`},
}

// hotCode gives another constant if hot is inlined, which only a profile makes the compiler do.
// The build's settings would not tell, since Go 1.27 leaves -pgo out of a test binary's.
const hotCode = `
import "runtime"
var spins int
//go:noinline
func callHot(turns int) int { return hot(turns) }
func hot(turns int) int {
	for range turns { spins++ }
	here := make([]uintptr, 1)
	runtime.Callers(1, here)
	frame, _ := runtime.CallersFrames(here).Next()
	if isInlined := frame.Func == nil; isInlined { return 900 }
	return 100
}`

const cloneHelpers = `
export GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.com GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@example.com
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=protocol.file.allow GIT_CONFIG_VALUE_0=always
export GOTOOLCHAIN=path GOFLAGS= REAL_GO=$(command -v go) PATH=$PWD/bin:$PATH
origin=$PWD vendors=
commit() { git add -A; git commit -q --allow-empty -m next; }
put() { mkdir -p "$(dirname "$1")"; echo "$2" >"$1"; }
slow() { sed -i s/100/900/ "$1"; }
go_file() { file=$1; shift; printf '%s\n' 'package main' "$@" >"$file"; }
library() { put "$1/go.mod" "module example.com/$2"; put "$1/lib.go" "package $2; const Cost = 100"; }
use() { go mod edit -require "example.com/$1@v0.0.0" -replace "example.com/$1=$2"; }
vendor() { [ -z "$vendors" ] || go mod vendor; }
enter() { top=$origin/$1/repository; mkdir -p "$top/$module/$folder"; cd "$top/$module/$folder"; export GOCACHE=$origin/$1/cache; cp -al "$WARM" "$GOCACHE"; }
bench() { go generate .; go test -run '^$' -bench . -benchtime 1x >"$origin/$1.txt"; }

# The profile is taken in a module of its own, since the package may not build in the middle of a change.
profile_hot() (
	folder=$PWD; mkdir "$origin/profiled"; cp hot.go "$origin/profiled"; cd "$origin/profiled"; go mod init "$package"
	go_file hot_test.go 'import "testing"' 'func TestHot(*testing.T) { callHot(1 << 30) }'
	GOFLAGS= go test -cpuprofile "$folder/default.pgo"
)

# Another toolchain is this one, with a mark in whatever it links.
put bin/go1.99.0 '#!/bin/sh
unset GOTOOLCHAIN_INTERNAL_SWITCH_VERSION
GOTOOLCHAIN=local GOFLAGS="$GOFLAGS -ldflags=-X=$MAIN.toolchain=x" exec "$REAL_GO" "$@"'
chmod +x bin/go1.99.0
`

const cloneMain = `
import ("os"; "path/filepath"; "runtime"; "strconv"; "strings")
var toolchain string
func main() {}
func number(text string) int { n, _ := strconv.Atoi(strings.TrimSpace(text)); return n }
func read(path string) int { data, err := os.ReadFile(path); if err != nil { panic(err) }; return number(string(data)) }
func readIfThere(path string) int { data, _ := os.ReadFile(path); return max(number(string(data)), 1) }
// Only the copy of the commit borrows its objects, so only the old side of the gate writes.
func overwrite(path string) int { if _, err := os.Stat(top + "/.git/objects/info/alternates"); err == nil { os.WriteFile(path, nil, 0o600) }; return 1 }
func ownFolder() string { _, file, _, _ := runtime.Caller(0); return filepath.Dir(file) }
`

// A repository is some layouts in one package, and the way in which its user changes them.
type repository struct {
	layouts        []layout
	module, folder string // from the top, and from the module
	commitsChange  bool
}

func drawRepository(r *rand.Rand) repository {
	drawn := repository{module: []string{".", "m"}[r.IntN(2)], folder: []string{".", "p"}[r.IntN(2)], commitsChange: r.IntN(2) == 0}
	for _, i := range r.Perm(len(layouts))[:6] {
		fits := true
		for _, other := range drawn.layouts {
			fits = fits && !strings.Contains(other.excludes, layouts[i].name) && !strings.Contains(layouts[i].excludes, other.name)
		}
		if fits {
			drawn.layouts = append(drawn.layouts, layouts[i])
		}
	}
	return drawn
}

// each joins one script of every layout.
func (r repository) each(script func(layout) string) (joined string) {
	for _, l := range r.layouts {
		joined += script(l) + "\n"
	}
	return joined
}

// setupFlag makes the files that the generators make, and copies the other ignored data.
func (r repository) setupFlag() string {
	generates, copies := false, ""
	for _, l := range r.layouts {
		generates = generates || l.generates != ""
		if l.copies != "" {
			copies += " && cp -R $PWD/" + l.copies + " ."
		}
	}
	switch {
	case generates:
		return `--setup "go generate .` + copies + `"`
	case copies != "":
		return "--setup true"
	}
	return ""
}

// script leaves what the gate said in gate.json, and what go test said in old.txt, new.txt and afterwards.txt.
func (r repository) script() string {
	up, _ := filepath.Rel(r.module, ".")
	top, _ := filepath.Rel(filepath.Join(r.module, r.folder), ".")
	supplies := r.each(func(l layout) string { return l.supplies })
	benchmarks := r.each(func(l layout) string {
		code := fmt.Sprintf(`func Benchmark%s(b *testing.B) { b.ReportMetric(float64(%s), "ns/op") }`, l.name, l.constant)
		return fmt.Sprintf(`go_file %s_test.go 'import ("testing"; %s)' '%s'`, l.name, l.imports, code)
	})
	generators, refusal := "", ""
	for _, l := range r.layouts {
		if l.generates != "" {
			generators += fmt.Sprintf("put generate/%[1]s %[2]q; go_file %[1]s.go '//go:generate sh generate/%[1]s'\n", l.name, strings.ReplaceAll(l.generates, "$TO_TOP", top))
		}
		if l.isIgnored {
			refusal = `if gate 2>"$origin/refusal.txt"; then exit 98; fi; grep -q -e --setup "$origin/refusal.txt"`
		}
	}
	commitEarly := ":"
	if r.commitsChange {
		commitEarly = "commit"
	}
	return fmt.Sprintf("module=%s folder=%s up=%s package=%s; export MAIN=$package", r.module, r.folder, up, filepath.Join("example.com/a", r.folder)) + cloneHelpers + `
		enter user; git init -q "$top"; echo 'ignored*' >"$top/.gitignore"; (cd "$top/$module"; go mod init example.com/a)
		go_file main.go '` + cloneMain + `' 'const top = "` + top + `"'
		` + benchmarks + generators + r.each(func(l layout) string { return l.commits }) + supplies + `
		vendor; commit; old=$(git rev-parse HEAD)
		bench before # the user's cache now holds the old code
		` + r.each(func(l layout) string { return l.change }) + "vendor; go generate .; " + commitEarly + `

		contents() { find "$origin/user" -name .git -prune -o -path "$GOCACHE" -prune -o -type f -print0 | sort -z | xargs -0 cksum; }
		state() { git status --porcelain --ignored; git ls-files --stage "$top"; git stash list; contents; }
		gate() { compare bench --against "$old" --json --rounds 6 --turn 1ms "$@" >"$origin/gate.json"; }
		before=$(state)
		` + refusal + `
		gate ` + r.setupFlag() + `
		[ "$before" = "$(state)" ]
		commit; new=$(git rev-parse HEAD)
		git checkout -q --recurse-submodules "$old"; bench afterwards

		for side in old new; do
			git clone -q "$origin/user/repository" "$origin/$side/repository"; enter $side
			eval "git checkout -q \$$side"; git -C "$top" submodule -q update --init
			` + supplies + `bench $side
		done`
}

func TestLongTheGateEqualsGoTestInTwoFreshClones(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "git", "gcc")
	// Each cache starts as a copy of this one, which has only the standard library.
	warm := filepath.Join(t.TempDir(), "cache")
	newShell(t, "GOCACHE="+warm).exits(0, "go build testing/... embed runtime/cgo")

	for _, seed := range solvertest.Seeds(t, *gateSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			drawn := drawRepository(gen.Seeded(seed))
			t.Logf("%s\nto try it again: go test -tags long ./cmd/compare -run FreshClones -seeds %d", strings.Fields(drawn.each(func(l layout) string { return l.name })), seed)
			sh := newShell(t, "WARM="+warm)
			output, status := sh.run(drawn.script())
			require.Zero(t, status, output)

			old, tree := gateColumns(t, filepath.Join(sh.dir, "gate.json"))
			require.Len(t, tree, len(drawn.layouts))
			assert.Equal(t, goTestColumn(t, filepath.Join(sh.dir, "old.txt")), old)
			assert.Equal(t, goTestColumn(t, filepath.Join(sh.dir, "new.txt")), tree)
			assert.Equal(t, old, goTestColumn(t, filepath.Join(sh.dir, "afterwards.txt")), "the user's build cache")
			for _, l := range drawn.layouts {
				assert.Equal(t, l.change != "", old[l.name] != tree[l.name], "whether %s has changed", l.name)
			}
		})
	}
}

// A column holds the seconds of each benchmark.
type column map[string]float64

func gateColumns(t *testing.T, path string) (old, tree column) {
	t.Helper()
	printed, err := os.ReadFile(path)
	require.NoError(t, err)
	old, tree = column{}, column{}
	for line := range strings.Lines(string(printed)) {
		var row struct {
			Name    string
			Seconds struct{ Median float64 }
		}
		require.NoError(t, json.Unmarshal([]byte(line), &row))
		name, revision, _ := strings.Cut(row.Name, "@")
		if revision == "tree" {
			tree[name] = row.Seconds.Median
		} else {
			old[name] = row.Seconds.Median
		}
	}
	return old, tree
}

func goTestColumn(t *testing.T, path string) column {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	times := column{}
	for reader := benchfmt.NewReader(file, path); reader.Scan(); {
		if result, isResult := reader.Result().(*benchfmt.Result); isResult {
			times[string(result.Name.Base())], _ = result.Value("sec/op")
		}
	}
	return times
}
